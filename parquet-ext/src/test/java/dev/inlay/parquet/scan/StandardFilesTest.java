package dev.inlay.parquet.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.SharedData;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;

class StandardFilesTest {
  /** Files that are tested one by one, since stock parquet-java cannot be their judge. */
  private static final Set<String> SPECIAL =
      Set.of(
          "datapage_v1-corrupt-checksum.parquet",
          "rle-dict-uncompressed-corrupt-checksum.parquet",
          "large_string_map.brotli.parquet",
          "nation.dict-malformed.parquet",
          "hadoop_lz4_compressed_larger.parquet",
          "non_hadoop_lz4_compressed.parquet");

  @Test
  void otherWritersFilesReadAsStockReadsThem() throws IOException {
    for (Path path : SharedData.parquetFiles("parquet-testing")) {
      if (SPECIAL.contains(path.getFileName().toString())) {
        continue;
      }
      try (InlayFile file = InlayFile.open(path)) {
        assertThat(file.layout()).isEqualTo(Layout.STANDARD);
        assertReadsInEveryWay(file, Stock.read(new LocalInputFile(path)), new Random(1));
      } catch (AssertionError | IOException | RuntimeException e) {
        throw new AssertionError(path.toString(), e);
      }
    }
  }

  @Test
  void everyEncodingAndPageVersionOfTheStockWriterReads() throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      var schema = seed < 8 ? RandomTables.everyType() : RandomTables.schema(random);
      Table table = RandomTables.table(schema, 1 + random.nextInt(5000), random);
      ParquetProperties properties =
          ParquetProperties.builder()
              .withWriterVersion(
                  seed % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
              .withDictionaryEncoding(seed % 4 < 2)
              .withExtendedByteStreamSplitEncoding(seed % 8 >= 6)
              .withDictionaryPageSize(1 << (8 + random.nextInt(8)))
              .withPageSize(1 << (7 + random.nextInt(9)))
              .build();
      MemoryFile written = Stock.write(List.of(table), properties, CompressionCodecName.SNAPPY);
      try (InlayFile file = InlayFile.open(written)) {
        assertReadsInEveryWay(file, Stock.read(written), random);
      }
    }
  }

  private static void assertReadsInEveryWay(InlayFile file, Table expected, Random random)
      throws IOException {
    Scans.run(file.scan()).assertAllOf(expected).assertReadAs(Layout.STANDARD);
    Scans.run(file.scan().batchRows(97).keepDictionaries(true), 3).assertAllOf(expected);
    for (int oneIn : new int[] {2, 700}) {
      long[] rows =
          Arrays.stream(Scans.range(0, file.rowCount()))
              .filter(row -> random.nextInt(oneIn) == 0)
              .toArray();
      Scans.run(file.scan().rows(rows)).assertRowsOf(expected, rows);
    }
  }

  @Test
  void aChunkThatUnderstatesItsLengthReads() throws IOException {
    ColumnVector names = values("nation.dict-malformed.parquet", 1);
    assertThat(names.size()).isEqualTo(25);
    assertThat(names.getBytes(24)).isEqualTo(Scans.text("UNITED STATES"));
  }

  @Test
  void bothFormsOfTheOldLz4CodecGiveWhatRawLz4Gives() throws IOException {
    assertThat(
            values("hadoop_lz4_compressed_larger.parquet", 0)
                .sameAs(values("lz4_raw_compressed_larger.parquet", 0)))
        .isTrue();
    assertThat(
            values("non_hadoop_lz4_compressed.parquet", 1)
                .sameAs(values("lz4_raw_compressed.parquet", 1)))
        .isTrue();
  }

  private static ColumnVector values(String name, int column) throws IOException {
    try (InlayFile file = InlayFile.open(SharedData.path("parquet-testing/" + name))) {
      return Scans.run(file.scan()).vectors().get(column).withoutNulls();
    }
  }

  @Test
  void aWrongPageChecksumIsRefusedWithItsPlace() throws IOException {
    for (String name : List.of("datapage_v1", "rle-dict-uncompressed")) {
      Path path = SharedData.path("parquet-testing/" + name + "-corrupt-checksum.parquet");
      try (InlayFile file = InlayFile.open(path)) {
        assertThatThrownBy(() -> Scans.run(file.scan()))
            .isInstanceOf(CorruptDataException.class)
            .hasMessageStartingWith(path + ", row group 0, column ");
      }
    }
  }

  @Test
  void damageThatNoChecksumCoversNeverEscapesAsAnotherException() throws IOException {
    int refused = 0;
    for (int seed = 0; seed < Integer.getInteger("inlay.seeds", 16); seed++) {
      var random = new Random(seed * 7919L);
      Table table = RandomTables.table(RandomTables.schema(random), 150, random);
      ParquetProperties properties =
          ParquetProperties.builder()
              .withWriterVersion(WriterVersion.fromString("v" + (1 + seed % 2)))
              .withDictionaryEncoding(seed % 4 < 2)
              .withPageWriteChecksumEnabled(false)
              .withPageRowCountLimit(50)
              .withMinRowCountForPageSizeCheck(10)
              .build();
      byte[] sound =
          Stock.write(List.of(table), properties, CompressionCodecName.UNCOMPRESSED).bytes();
      for (int trial = 0; trial < 300; trial++) {
        byte[] bytes = sound.clone();
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        try (InlayFile file = InlayFile.open(new MemoryFile(bytes))) {
          ScanBuilder scan = file.scan();
          Scans.run(trial % 2 == 0 || file.rowCount() < 150 ? scan : scan.rows(3, 60, 149));
        } catch (InlayException e) {
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void aPageThatExpandsToGigabytesIsRefused() throws IOException {
    Path path = SharedData.path("parquet-testing/large_string_map.brotli.parquet");
    try (InlayFile file = InlayFile.open(path)) {
      assertThatThrownBy(() -> Scans.run(file.scan()))
          .isExactlyInstanceOf(InlayException.class)
          .hasMessageContaining("past the limit");
    }
  }

  @Test
  void encryptedColumnsAreRefusedAndTheOthersRead() throws IOException {
    Path path =
        SharedData.path("parquet-testing/encrypt_columns_plaintext_footer.parquet.encrypted");
    try (InlayFile file = InlayFile.open(path)) {
      assertThat(Scans.run(file.scan().columns("int32_field")).rows()).hasSize(50);
      assertThatThrownBy(() -> Scans.run(file.scan().columns("double_field")))
          .hasMessageContaining("encrypted");
    }
  }

  @Test
  void aDictionaryOfLongValuesGivesBatchesOfBoundedSize() throws IOException {
    byte[] value = new byte[20_000];
    Table table =
        Table.of(
            "required binary flat; repeated binary list;",
            columns -> {
              for (int row = 0; row < 1200; row++) {
                columns.forEach(column -> column.addBytes(0, value, 0, value.length));
              }
            });
    try (InlayFile file = InlayFile.open(Stock.write(table))) {
      for (String name : List.of("flat", "list")) {
        try (Scan scan = file.scan().columns(name).build()) {
          for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
            assertThat(batch.column(0).dataLength()).isLessThan(9 << 20);
          }
          assertThat(scan.stats().rows()).isEqualTo(1200);
        }
      }
    }
  }
}
