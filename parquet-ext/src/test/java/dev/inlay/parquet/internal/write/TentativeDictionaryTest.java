package dev.inlay.parquet.internal.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TentativeDictionaryTest {
  /** How many distinct values each page of a chunk draws from; 0 for a page of nulls. */
  private static final int[][] CHUNKS = {
    {1, 1},
    {1, 2, 0, 17, 300},
    {0, 5},
    {0, 0},
    {5, 100_000, 5},
    {100_000, 5},
    {200, 400, 600, 800, 1200, 2400}
  };

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int32",
        "int64",
        "float",
        "double",
        "int96",
        "binary",
        "fixed_len_byte_array(3)",
        "fixed_len_byte_array(16)"
      })
  void givesTheBytesOfParquetJavasWriter(String type) throws IOException {
    Column column =
        Schema.of(MessageTypeParser.parseMessageType("message m { required " + type + " x; }"))
            .columns()
            .get(0);
    for (WriterVersion version : WriterVersion.values()) {
      var properties =
          ParquetProperties.builder()
              .withWriterVersion(version)
              .withDictionaryPageSize(8000)
              .build();
      for (int[] chunk : CHUNKS) {
        for (int pageValues : new int[] {1, 3, 700, 9000}) {
          assertThat(write(StandardValues.newWriter(properties, column), column, chunk, pageValues))
              .isEqualTo(
                  write(
                      properties.newValuesWriter(column.descriptor()), column, chunk, pageValues));
        }
      }
    }
  }

  private static List<Object> write(ValuesWriter writer, Column column, int[] chunk, int pageValues)
      throws IOException {
    var random = new Random(pageValues);
    List<Object> written = new ArrayList<>();
    try (writer) {
      for (int distinct : chunk) {
        for (int part = 0; part < 2; part++) {
          StandardValues.writeValues(values(column, distinct, pageValues, random), writer);
          written.add(writer.getBufferedSize());
        }
        written.add(HexFormat.of().formatHex(PageCodec.toArray(writer.getBytes())));
        written.add(writer.getEncoding());
        writer.reset();
      }
      DictionaryPage page = writer.toDictPageAndClose();
      if (page != null) {
        written.add(HexFormat.of().formatHex(PageCodec.toArray(page.getBytes())));
        written.addAll(List.of(page.getEncoding(), page.getDictionarySize()));
      }
    }
    return written;
  }

  private static ColumnVector values(Column column, int distinct, int count, Random random) {
    var values = new VectorBuilder(column.type());
    for (int i = 0; distinct > 0 && i < count; i++) {
      int value = random.nextInt(distinct);
      byte[] bytes = new byte[column.type().isVariable() ? value % 20 : column.type().width()];
      for (int at = 0; at < Math.min(3, bytes.length); at++) {
        bytes[at] = (byte) (value >> (at * Byte.SIZE));
      }
      values.addBytes(0, bytes, 0, bytes.length);
    }
    return values.view();
  }
}
