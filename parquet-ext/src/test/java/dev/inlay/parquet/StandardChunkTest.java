package dev.inlay.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What we write for other readers, judged by parquet-java. */
class StandardChunkTest {
  private static final WriteOptions STANDARD = WriteOptions.DEFAULT.withLayout(Layout.STANDARD);

  @ParameterizedTest
  @EnumSource
  void parquetJavaReadsRandomTables(WriterVersion version) throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      var schema = seed % 4 == 0 ? RandomTables.everyType() : RandomTables.schema(random);
      Table table = RandomTables.table(schema, 1 + random.nextInt(600), random);
      var properties =
          ParquetProperties.builder()
              .withWriterVersion(version)
              .withDictionaryEncoding(random.nextBoolean())
              .withByteStreamSplitEncoding(random.nextBoolean())
              .withDictionaryPageSize(64 + random.nextInt(2000))
              .withPageSize(64 + random.nextInt(4000));
      WriteOptions options =
          STANDARD
              .withLayout(seed % 3 == 0 ? Layout.DUAL : Layout.STANDARD)
              .withParquetProperties(properties.build())
              .withRowGroupRows(250);

      Stock.read(Tables.write(table, options)).assertSameAs(table);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"})
  void parquetJavaReadsEachCodec(CompressionCodecName codec) throws IOException {
    Table table = RandomTables.table(RandomTables.everyType(), 500, new Random(1));

    MemoryFile file = Tables.write(table, STANDARD.withCodec(codec));

    Stock.read(file).assertSameAs(table);
    assertThat(Stock.footer(file).getBlocks().get(0).getColumns())
        .allMatch(chunk -> chunk.getCodec() == codec);
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDARD", "COMPACT"})
  void statisticsAndColumnIndexesEqualParquetJavas(Layout layout) throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      Table table = RandomTables.table(RandomTables.everyType(), 400, new Random(seed));
      var properties = ParquetProperties.builder().withPageRowCountLimit(100).build();
      try (ParquetFileReader ours =
              Stock.open(Tables.write(table, STANDARD.withLayout(layout).withPageRows(100)));
          ParquetFileReader stock =
              Stock.open(Stock.write(List.of(table), properties, CompressionCodecName.SNAPPY))) {
        for (Column column : Schema.of(table.schema()).columns()) {
          if (column.order() != null) {
            assertSameStatistics(ours, stock, column, seed);
          }
        }
      }
    }
  }

  private static void assertSameStatistics(
      ParquetFileReader ours, ParquetFileReader stock, Column column, int seed) throws IOException {
    ColumnChunkMetaData found = ours.getRowGroups().get(0).getColumns().get(column.index());
    ColumnChunkMetaData expected = stock.getRowGroups().get(0).getColumns().get(column.index());
    assertThat((Object) found.getStatistics())
        .as("%s, seed %d", column, seed)
        .isEqualTo(expected.getStatistics());
    ColumnIndex index = ours.readColumnIndex(found);
    ColumnIndex expectedIndex = stock.readColumnIndex(expected);
    assertThat(index.getNullCounts()).isEqualTo(expectedIndex.getNullCounts());
    assertThat(index.getMinValues())
        .as("%s, seed %d", column, seed)
        .isEqualTo(expectedIndex.getMinValues());
    assertThat(index.getMaxValues())
        .as("%s, seed %d", column, seed)
        .isEqualTo(expectedIndex.getMaxValues());
    assertThat(index.getBoundaryOrder()).isEqualTo(expectedIndex.getBoundaryOrder());
  }

  @Test
  void veryLongStringsGetShortBoundsThatStillHold() throws IOException {
    byte[] text = "é".repeat(5000).getBytes(UTF_8);
    Table table =
        Table.of(
            "required binary s (STRING);",
            leaves -> leaves.get(0).addBytes(0, text, 0, text.length));

    var statistics =
        Stock.footer(Tables.write(table, STANDARD))
            .getBlocks()
            .get(0)
            .getColumns()
            .get(0)
            .getStatistics();

    assertThat(statistics.getMaxBytes()).hasSizeLessThan(2048);
    assertThat(ValueOrder.BYTES.compare(statistics.getMinBytes(), text)).isNegative();
    assertThat(ValueOrder.BYTES.compare(statistics.getMaxBytes(), text)).isPositive();
  }

  @Test
  void bloomFiltersHoldEveryValueAndAreSizedToFit() throws IOException {
    Table table = RandomTables.table(RandomTables.everyType(), 3000, new Random(3));
    WriteOptions options = STANDARD;
    for (int i = 1; i < table.columns().size(); i++) {
      options = options.withBloomFilter("c" + i);
    }
    try (ParquetFileReader reader = Stock.open(Tables.write(table, options))) {
      for (int i = 1; i < table.columns().size(); i++) {
        BloomFilter filter =
            reader.readBloomFilter(reader.getRowGroups().get(0).getColumns().get(i));
        ColumnVector values = table.columns().get(i).withoutNulls();
        for (int slot = 0; slot < values.size(); slot++) {
          assertThat(
                  filter.findHash(filter.hash(Binary.fromConstantByteArray(values.getBytes(slot)))))
              .isTrue();
        }
        assertThat(filter.getBitsetSize()).isLessThanOrEqualTo(8192);
        assertThat(new Random(i).longs(10_000).filter(filter::findHash).count()).isLessThan(150);
      }
    }
  }
}
