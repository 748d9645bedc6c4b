package dev.inlay.parquet;

import static dev.inlay.parquet.testing.Tables.COMPACT;
import static dev.inlay.parquet.testing.Tables.DUAL;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.testing.Jvm;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.SparseFile;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import dev.inlay.parquet.testing.Tails;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("heavy")
class LargeDataTest {
  private static Table tinyValuesThen(int length) {
    byte[] huge = new byte[length];
    Arrays.fill(huge, (byte) 'x');
    return Table.of(
        "required binary b;",
        leaves -> {
          IntStream.range(0, 300_000).forEach(row -> leaves.get(0).addBytes(0, huge, 0, row % 3));
          leaves.get(0).addBytes(0, huge, 0, length);
          leaves.get(0).addBytes(0, huge, 0, 1);
        });
  }

  /** Writes, converts and reads a value of 100 MB. */
  static final class HugeValue {
    private HugeValue() {}

    public static void main(String[] arguments) throws IOException {
      Table table = tinyValuesThen(100 << 20);
      MemoryFile dual = Tables.write(table, DUAL);
      for (MemoryFile file :
          List.of(
              dual,
              Tables.write(table, WriteOptions.DEFAULT),
              Tables.convert(dual, WriteOptions.DEFAULT),
              Tables.write(table, COMPACT),
              Tables.convert(dual, COMPACT))) {
        assertThat(Tables.describe(file).rowGroups().get(0).columns().get(0))
            .matches(
                copies ->
                    copies.embedded() == null && copies.omission() == Omission.RECORD_TOO_LARGE);
        Tables.read(file).assertSameAs(table);
      }
      System.out.println("same rows");
    }
  }

  @Test
  void aChunkWithAValueOf100MegabytesStaysStandard() throws Exception {
    assertThat(Jvm.run(1024, HugeValue.class)).contains("same rows");
  }

  @Test
  void aValueOf32MegabytesIsEmbedded() throws IOException {
    Table table = tinyValuesThen(32 << 20);

    MemoryFile file = Tables.write(table, COMPACT);

    assertThat(Tables.describe(file).rowGroups().get(0).columns().get(0).standard()).isNull();
    Tables.read(file).assertSameAs(table);
  }

  /** Writes, converts and reads 2,000 string columns of 5,000 distinct values on 16 threads. */
  static final class WideTable {
    private WideTable() {}

    public static void main(String[] arguments) throws IOException {
      String fields =
          IntStream.range(0, 2000)
              .mapToObj("optional binary c%d (STRING);"::formatted)
              .collect(Collectors.joining());
      var schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
      Path path = Path.of(arguments[0]);
      WriteOptions options = DUAL.withThreads(16);
      Path converted = path.resolveSibling("converted.parquet");
      try (var writer = BatchWriter.create(new LocalOutputFile(path), schema, options)) {
        List<VectorBuilder> columns = Table.builders(schema);
        for (int row = 0; row < 5000; row++) {
          for (int column = 0; column < columns.size(); column++) {
            byte[] value = ("v" + (row * 7919 + column)).getBytes(US_ASCII);
            columns.get(column).addBytes(0, value, 0, value.length);
          }
          if (row % 500 == 499) {
            writer.write(columns.stream().map(VectorBuilder::view).toList());
            columns.forEach(VectorBuilder::clear);
          }
        }
        writer.finish();
      }
      // With a page size, the embedded chunks are encoded afresh and not copied.
      Converter.convert(
          new LocalInputFile(path),
          new LocalOutputFile(converted),
          COMPACT.withThreads(16).withPageRows(5000));
      try (InlayFile file = InlayFile.open(converted);
          Scan scan = file.scan().build()) {
        scan.forEach(
            16,
            batch ->
                assertThat(batch.column(1999).getBytes(0))
                    .asString(US_ASCII)
                    .isEqualTo("v" + (batch.rowNumber(0) * 7919 + 1999)));
        System.out.println(
            scan.stats().rows() + " rows, " + scan.stats().standardPages() + " standard pages");
      }
    }
  }

  @Test
  void twoThousandStringColumnsFitIn512Megabytes(@TempDir Path folder) throws Exception {
    assertThat(Jvm.run(512, WideTable.class, folder.resolve("wide.parquet").toString()))
        .contains("5000 rows, 0 standard pages");
  }

  @ParameterizedTest
  @EnumSource
  void offsetsPast4GibibytesAreWrittenReadAndConverted(Layout layout) throws IOException {
    Table table = RandomTables.table(RandomTables.everyType(), 300, new Random(1));
    var file = new SparseFile(5L << 30);

    Converter.convert(Stock.write(table), file, DUAL.withLayout(layout).withBloomFilter("c1"));

    assertThat(Tables.describe(file).regions()).allMatch(region -> region.offset() > 5L << 30);
    assertThat(Tables.verify(file).problems()).isEmpty();
    Tables.read(file).assertSameAs(table);
    Stock.read(Tables.convert(file, DUAL)).assertSameAs(table);
  }

  @Test
  void aRowGroupCanHoldMoreThan2To31Rows() throws IOException {
    var type = ColumnType.of(PhysicalType.BOOLEAN, 0, 0);
    int batch = 1 << 20;
    byte[] values = new byte[batch];
    var vector = List.of(ColumnVector.wrap(type, batch, batch, 0, null, null, values, 0, null));
    var schema = MessageTypeParser.parseMessageType("message m { required boolean b; }");
    var file = new MemoryFile();
    try (var writer =
        BatchWriter.create(
            file, schema, COMPACT.withPageRows(batch).withEncoding("b", "rle").withThreads(1))) {
      for (long rows = 0; rows <= 1L << 31; rows += batch) {
        values[5] = (byte) (rows == 1L << 31 ? 1 : 0);
        writer.write(vector);
      }
      writer.finish();
    }

    assertThat(Tails.footer(file).row_groups)
        .singleElement()
        .matches(group -> group.num_rows == (1L << 31) + batch);
    List<Boolean> found = new ArrayList<>();
    try (InlayFile opened = InlayFile.open(file);
        Scan scan = opened.scan().rows(5, (1L << 31) + 4, (1L << 31) + 5).build()) {
      scan.forEach(
          1,
          rows ->
              IntStream.range(0, rows.rowCount())
                  .forEach(row -> found.add(rows.column(0).getBoolean(row))));
    }
    assertThat(found).containsExactly(false, false, true);
  }
}
