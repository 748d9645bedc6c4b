package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.text;
import static org.apache.parquet.schema.MessageTypeParser.parseMessageType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AwkwardRecordsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void reusedArrayAndKeptValuesNeverChange(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    MessageType schema =
        parseMessageType(
            "message m { required binary any; required fixed_len_byte_array(4) fixed; required binary few; }");
    int rows = 40_000;
    byte[] buffer = new byte[4];
    try (ParquetWriter<Group> writer =
        Records.writer(file, layout).withType(schema).withRowGroupRowCountLimit(25_000).build()) {
      for (int row = 0; row < rows; row++) {
        ByteBuffer.wrap(buffer).putInt(row);
        writer.write(
            new SimpleGroup(schema)
                .append("any", Binary.fromReusedByteArray(buffer))
                .append("fixed", Binary.fromReusedByteArray(buffer))
                .append("few", Binary.fromReusedByteArray(buffer, 2, 1)));
      }
    }
    List<Group> kept = Records.readByScan(Records.reader(file), layout);
    assertThat(kept).hasSize(rows);
    for (int row = 0; row < rows; row++) {
      Group group = kept.get(row);
      assertThat(
              List.of(
                  group.getBinary("any", 0).toByteBuffer().getInt(),
                  group.getBinary("fixed", 0).toByteBuffer().getInt(),
                  group.getBinary("few", 0).toByteBuffer().get() & 0xff))
          .isEqualTo(List.of(row, row, row >> 8));
    }
  }

  @ParameterizedTest
  @EnumSource
  void nullPagesColumnsAndGroupsAreRead(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    MessageType schema =
        parseMessageType(
            "message m { optional binary never; optional int32 late; optional group g { repeated double d; } }");
    List<Group> records = new ArrayList<>();
    for (int row = 0; row < 1000; row++) {
      records.add(
          row < 900 ? new SimpleGroup(schema) : new SimpleGroup(schema).append("late", row));
    }
    Records.write(
        Records.writer(file, layout).withType(schema).withPageRowCountLimit(100), records);
    assertThat(text(Records.readByScan(Records.reader(file), layout))).isEqualTo(text(records));
    if (layout == Layout.DUAL) {
      assertThat(text(Records.read(Records.stockReader(file)))).isEqualTo(text(records));
    }
  }

  @ParameterizedTest
  @EnumSource
  void fileWithoutRowsIsReadByBothReaders(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    assertThat(Records.write(Records.writer(file, layout), List.of()).getFooter().getBlocks())
        .isEmpty();
    assertThat(Records.read(Records.reader(file))).isEmpty();
    assertThat(Records.read(Records.stockReader(file))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void emptyRowGroupBetweenFullOnesLosesNoRow(Layout layout) throws IOException {
    Path input = folder.resolve("input");
    Records.write(Records.stockWriter(input).withRowGroupRowCountLimit(10), Records.orders(20));
    insertEmptyRowGroup(input);
    Path file = folder.resolve("file");
    Converter.convert(
        new LocalInputFile(input),
        new LocalOutputFile(file),
        WriteOptions.DEFAULT.withEmbedAll().withLayout(layout));

    assertThat(text(Records.read(Records.reader(file).withStrict(true))))
        .isEqualTo(text(Records.read(Records.reader(file).withFileRange(0, Long.MAX_VALUE))))
        .isEqualTo(text(Records.orders(20)));
  }

  @Test
  void damagedCompactFileGivesTheRightRowsOrAnErrorOfOurs() throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, Layout.COMPACT), Records.orders(30));
    byte[] whole = Files.readAllBytes(file);
    var random = new Random(6);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      // Most of the file is its decoder, so each of the last bytes gets a turn first.
      int position = round < 300 ? whole.length - 1 - round : random.nextInt(whole.length);
      byte[] damaged = round % 10 == 9 ? Arrays.copyOf(whole, position) : whole.clone();
      if (position < damaged.length) {
        damaged[position] ^= (byte) (1 + random.nextInt(255));
      }
      Files.write(file, damaged);
      try {
        assertThat(text(Records.read(Records.reader(file)))).isEqualTo(text(Records.orders(30)));
      } catch (InlayException expected) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(200);
  }

  /** No parquet-java writer makes one, so it goes straight into the footer. */
  private static void insertEmptyRowGroup(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = BytesUtils.readIntLittleEndian(bytes, bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    RowGroup empty = footer.row_groups.get(1).deepCopy().setNum_rows(0).setTotal_compressed_size(0);
    for (ColumnChunk chunk : empty.columns) {
      chunk.setColumn_index_length(0).setOffset_index_length(0);
      chunk.meta_data.setNum_values(0).setTotal_compressed_size(0).unsetStatistics();
    }
    footer.row_groups.add(1, empty);
    var out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    BytesUtils.writeIntLittleEndian(out, out.size() - start);
    out.write(bytes, bytes.length - 4, 4);
    Files.write(file, out.toByteArray());
  }

  @Test
  void awkwardColumnNamesAreKeptApart() throws IOException {
    Path file = folder.resolve("file");
    var schema =
        new MessageType(
            "m",
            Types.required(PrimitiveTypeName.INT32).named("a.b"),
            Types.requiredGroup().required(PrimitiveTypeName.INT32).named("b").named("a"),
            Types.required(PrimitiveTypeName.INT32).named("x, y-z"));
    Group record = new SimpleGroup(schema).append("a.b", 1).append("x, y-z", 3);
    record.addGroup("a").append("b", 2);
    Records.write(Records.writer(file, Layout.COMPACT).withType(schema), List.of(record));
    assertThat(text(Records.readInSandbox(Records.reader(file))))
        .containsExactly(record.toString());
  }

  @ParameterizedTest
  @EnumSource(names = {"DUAL", "COMPACT"})
  void hundredMegabyteValueAfterManyTinyOnesComesBack(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    MessageType schema = parseMessageType("message m { required int64 id; required binary blob; }");
    byte[] huge = new byte[100 << 20];
    for (int i = 0; i < huge.length; i += 4099) {
      huge[i] = (byte) i;
    }
    List<Group> records = new ArrayList<>();
    for (long id = 0; id < 5000; id++) {
      Binary blob =
          id == 4990 ? Binary.fromConstantByteArray(huge) : Binary.fromString("v" + id % 9);
      records.add(new SimpleGroup(schema).append("id", id).append("blob", blob));
    }
    Records.write(Records.writer(file, layout).withType(schema), records);
    List<Group> read = Records.readInSandbox(Records.reader(file));
    assertThat(Records.ids(read)).isEqualTo(Records.ids(records));
    for (int row = 0; row < read.size(); row++) {
      // Buffers compare in bulk, and print no bytes.
      assertThat(read.get(row).getBinary("blob", 0).toByteBuffer())
          .isEqualTo(records.get(row).getBinary("blob", 0).toByteBuffer());
    }
  }
}
