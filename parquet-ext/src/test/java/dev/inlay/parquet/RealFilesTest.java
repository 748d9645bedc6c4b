package dev.inlay.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.testing.DuckDb;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.SharedData;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Real tables through every layout, judged by parquet-java and DuckDB. */
@Tag("heavy")
class RealFilesTest {
  private static Connection duckDb;

  @TempDir Path folder;

  @BeforeAll
  static void connect() throws SQLException {
    duckDb = DuckDb.connect();
  }

  @AfterAll
  static void disconnect() throws SQLException {
    duckDb.close();
  }

  @TestFactory
  Stream<DynamicTest> filesKeepTheirValuesAndSchema() {
    return SharedData.parquetFiles("real").stream()
        .map(path -> DynamicTest.dynamicTest(path.getFileName().toString(), () -> roundTrip(path)));
  }

  @TestFactory
  Stream<DynamicTest> defaultFilesStayWithinTheirAllowance() {
    return SharedData.parquetFiles("real").stream()
        .map(path -> DynamicTest.dynamicTest(path.getFileName().toString(), () -> lean(path)));
  }

  private static void lean(Path input) throws IOException {
    MemoryFile standard = Tables.convert(new LocalInputFile(input), Tables.STANDARD);
    MemoryFile dual = Tables.convert(new LocalInputFile(input), WriteOptions.DEFAULT);

    assertThat((double) dual.getLength()).isLessThanOrEqualTo(1.3 * standard.getLength());
    assertThat(Tables.verify(dual).problems()).isEmpty();
  }

  private void roundTrip(Path input) throws IOException, SQLException {
    Path dual = convert(input, Layout.DUAL);
    Path compact = convert(dual, Layout.COMPACT);
    Path standard = convert(compact, Layout.STANDARD);

    List<Object> byParquetJava = readWithParquetJava(input);
    List<String> byDuckDb = readWithDuckDb(input);
    for (Path readable : List.of(dual, standard)) {
      assertThat(readWithParquetJava(readable)).isEqualTo(byParquetJava);
      assertThat(readWithDuckDb(readable)).isEqualTo(byDuckDb);
    }
    assertThatThrownBy(() -> readWithParquetJava(compact)).hasMessageContaining("encoding");
    assertThatThrownBy(() -> readWithDuckDb(compact)).isInstanceOf(SQLException.class);
    assertReadsInTheSandbox(dual);
    assertReadsInTheSandbox(compact);
    assertThat((double) Files.size(compact)).isLessThan(1.1 * Files.size(input));
    if (input.endsWith("dna_sequences.parquet")) {
      // Its rows repeat each other, which light encodings alone cannot use.
      WriteOptions zstd = Tables.STANDARD.withCodec(CompressionCodecName.ZSTD);
      assertThat((double) Files.size(dual) - Files.size(input))
          .isLessThan(1.1 * Tables.convert(new LocalInputFile(input), zstd).getLength());
    }
  }

  private Path convert(Path input, Layout layout) throws IOException {
    Path output = folder.resolve(layout + "-" + input.getFileName());
    try (InlayFile file = InlayFile.open(input)) {
      Converter.convert(
          file,
          new LocalOutputFile(output),
          WriteOptions.DEFAULT.withEmbedAll().withLayout(layout));
    }
    return output;
  }

  private static void assertReadsInTheSandbox(Path path) throws IOException {
    try (InlayFile file = InlayFile.open(path);
        Scan scan = file.scan().build()) {
      scan.forEach(2, batch -> {});

      assertThat(scan.stats().rows()).isEqualTo(file.rowCount());
      assertThat(scan.stats().sandboxPages()).isPositive();
      assertThat(scan.stats().fallbacks()).isZero();
      boolean keptAny =
          file.describe().rowGroups().stream()
              .flatMap(group -> group.columns().stream())
              .anyMatch(copies -> copies.omission() == Omission.LARGER);
      assertThat(scan.stats().standardPages() > 0).isEqualTo(keptAny);
    }
  }

  /** The schema, and a checksum of every level and value. */
  private static List<Object> readWithParquetJava(Path path) throws IOException {
    var file = new LocalInputFile(path);
    var crc = new CRC32();
    Stock.scan(file, (vector, column) -> update(crc, vector.copy()));
    return List.of(Stock.footer(file).getFileMetaData().getSchema(), crc.getValue());
  }

  private static void update(CRC32 crc, ColumnVector vector) {
    crc.update(vector.data());
    crc.update(Arrays.hashCode(vector.offsets()));
    for (byte[] levels : Arrays.asList(vector.repetitionLevels(), vector.definitionLevels())) {
      crc.update(levels == null ? new byte[0] : levels);
    }
  }

  /** The columns' names and types, and a hash of all rows with their numbers. */
  private static List<String> readWithDuckDb(Path path) throws SQLException {
    List<String> answers = new ArrayList<>();
    for (String query :
        List.of(
            "SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM read_parquet(?))",
            "SELECT sum(hash(*COLUMNS(*))) FROM read_parquet(?, file_row_number = true)")) {
      try (PreparedStatement statement = duckDb.prepareStatement(query)) {
        statement.setString(1, path.toString());
        try (ResultSet rows = statement.executeQuery()) {
          while (rows.next()) {
            answers.add(rows.getString(1));
          }
        }
      }
    }
    return answers;
  }
}
