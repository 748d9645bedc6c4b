package dev.inlay.parquet.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** However a filter is run, it keeps the rows that parquet-java keeps when it prunes nothing. */
class FilterPropertyTest {
  private static final MessageType SCHEMA =
      RandomTables.everyType()
          .union(
              MessageTypeParser.parseMessageType(
                  """
                  message m {
                    required int64 plain;
                    repeated int32 list;
                    optional group outer { optional double inner; repeated group items { optional binary name; } }
                  }"""));

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("inlay.seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyPathEqualsDecodingAndThenFiltering(long seed) throws IOException {
    var random = new Random(seed * 7919);
    int rows = 900 + random.nextInt(900);
    Table table = RandomTables.table(SCHEMA, rows, random);
    Layout layout = seed % 2 == 0 ? Layout.DUAL : Layout.COMPACT;
    WriteOptions options =
        Scans.options(layout, 300 + random.nextInt(rows), 20 + random.nextInt(300));
    for (String name : List.of("c1", "c7", "c9", "c12", "list")) {
      options = options.withBloomFilter(name);
    }
    MemoryFile stock = writeWithStock(table, random);
    try (InlayFile standard = InlayFile.open(stock);
        InlayFile embedded = InlayFile.open(Scans.write(table, options))) {
      InlayFile unaided = embedded.withOptions(ReadOptions.DEFAULT.withOptionalExports(false));
      var predicates = new RandomPredicates(table, random);
      ScanStats total = ScanStats.NONE;
      for (int round = 0; round < 40; round++) {
        FilterPredicate predicate = predicates.next(round % 4);
        long[] expected = stockRows(stock, predicate);
        try {
          check(standard, Layout.STANDARD, predicate, table, expected, random);
          check(unaided, layout, predicate, table, expected, random);
          total = total.plus(check(embedded, layout, predicate, table, expected, random));
        } catch (AssertionError e) {
          throw new AssertionError(predicate.toString(), e);
        }
      }
      assertThat(total.rowsSkippedByFilter()).isPositive();
      assertThat(total.sandboxPages()).isPositive();
    }
  }

  private static ScanStats check(
      InlayFile file,
      Layout layout,
      FilterPredicate predicate,
      Table table,
      long[] kept,
      Random random)
      throws IOException {
    List<Column> columns = new ArrayList<>();
    for (int count = random.nextInt(6); count > 0; count--) {
      columns.add(file.schema().columns().get(random.nextInt(table.columns().size())));
    }
    ScanBuilder scan =
        file.scan()
            .columns(columns)
            .filter(predicate)
            .batchRows(1 << (3 + random.nextInt(9)))
            .keepDictionaries(random.nextBoolean());
    long[] asked = Scans.range(0, table.rowCount());
    if (random.nextInt(4) == 0) {
      asked = random.longs(200, 0, table.rowCount()).sorted().distinct().toArray();
      scan.rows(asked);
    }
    long[] expected =
        Arrays.stream(asked).filter(row -> Arrays.binarySearch(kept, row) >= 0).toArray();
    ScanStats stats =
        Scans.run(scan, random.nextInt(4) == 0 ? 3 : 1)
            .assertRowsOf(table, expected)
            .assertReadAs(layout)
            .stats();
    assertThat(
            stats.rows()
                + stats.rowsSkippedByStatistics()
                + stats.rowsSkippedByPageIndex()
                + stats.rowsSkippedByBloomFilters()
                + stats.rowsSkippedByDictionaries()
                + stats.rowsSkippedByFilter())
        .isEqualTo(asked.length);
    return stats;
  }

  /** Pages are cut by size, and so do not line up across columns. */
  private static MemoryFile writeWithStock(Table table, Random random) throws IOException {
    int cut = 1 + random.nextInt(table.rowCount() - 1);
    ParquetProperties properties =
        ParquetProperties.builder()
            .withWriterVersion(
                ParquetProperties.WriterVersion.fromString("v" + (1 + random.nextInt(2))))
            .withPageSize(100 + random.nextInt(1500))
            .withMinRowCountForPageSizeCheck(5)
            .withDictionaryPageSize(300 + random.nextInt(8000))
            .withColumnIndexTruncateLength(4)
            .withStatisticsTruncateLength(6)
            .withBloomFilterEnabled(true)
            .withMaxBloomFilterBytes(2048)
            .build();
    List<Table> groups = List.of(table.rows(0, cut), table.rows(cut, table.rowCount()));
    return Stock.write(groups, properties, CompressionCodecName.UNCOMPRESSED);
  }

  static long[] stockRows(MemoryFile file, FilterPredicate predicate) throws IOException {
    LongStream.Builder kept = LongStream.builder();
    try (ParquetFileReader reader = Stock.open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      long row = 0;
      for (PageReadStore group = reader.readNextRowGroup();
          group != null;
          group = reader.readNextRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(
                    group, new GroupRecordConverter(schema), FilterCompat.get(predicate));
        for (long end = row + group.getRowCount(); row < end; row++) {
          if (records.read() != null && !records.shouldSkipCurrentRecord()) {
            kept.add(row);
          }
        }
      }
    }
    return kept.build().toArray();
  }
}
