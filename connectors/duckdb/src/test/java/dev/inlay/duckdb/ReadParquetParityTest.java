package dev.inlay.duckdb;

import static dev.inlay.duckdb.Database.convert;
import static dev.inlay.duckdb.Database.inlay;
import static dev.inlay.duckdb.Database.parquet;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.StringJoiner;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both functions give the same types and values, or both fail, but for the documented cases. */
class ReadParquetParityTest {
  private static final List<String> FAILS = List.of("fails");

  private static final String EXPANDS_TO_GIGABYTES = "large_string_map.brotli.parquet";

  private static Database database;
  @TempDir Path folder;
  private int files;

  @BeforeAll
  static void connect() throws SQLException {
    database = new Database(ReadOptions.DEFAULT);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    database.close();
  }

  private static List<String> outcome(String table) {
    try {
      var outcome = new ArrayList<>(database.types(table));
      outcome.addAll(database.spelled(table));
      return outcome;
    } catch (SQLException failure) {
      assertThat(failure.getMessage()).doesNotContain("INTERNAL", "FATAL");
      return FAILS;
    }
  }

  private Path write(SchemaElement leaf, List<byte[]> values) throws IOException {
    return OneColumnFile.write(folder.resolve("f" + files++), leaf, values);
  }

  static List<SchemaElement> annotations() {
    return Annotations.all();
  }

  @ParameterizedTest
  @MethodSource("annotations")
  void everyAnnotationAtItsEdges(SchemaElement leaf) throws Exception {
    SchemaElement judged = Annotations.asDuckDbNeedsIt(leaf);
    List<byte[]> values = Annotations.edges(leaf);
    if (outcome(parquet(write(judged, values))).equals(FAILS)) {
      var readable = new ArrayList<byte[]>();
      for (byte[] value : values) {
        if (outcome(parquet(write(judged, List.of(value)))).equals(FAILS)) {
          assertThat(outcome(inlay(write(leaf, List.of(value))))).isEqualTo(FAILS);
        } else {
          readable.add(value);
        }
      }
      values = readable;
    }
    List<String> expected = outcome(parquet(write(judged, values)));
    Path file = write(leaf, values);
    long sandboxPages = database.counters.sandboxPages();

    assertThat(expected).hasSizeGreaterThan(2);
    assertThat(outcome(inlay(file))).isEqualTo(expected);
    assertThat(outcome(inlay(convert(file, folder.resolve("compact"), Layout.COMPACT))))
        .isEqualTo(expected);
    assertThat(database.counters.sandboxPages()).isGreaterThan(sandboxPages);
    assertFiltersKeepTheirRows(folder.resolve("compact"));
  }

  /** Compares the column with each of its own values, as constants that DuckDB pushes down. */
  private void assertFiltersKeepTheirRows(Path file) throws SQLException {
    EngineDatabase engine = database.twin;
    engine.session.run("CREATE OR REPLACE TABLE whole AS FROM " + inlay(file) + " t(c)");
    engine.session.run("SET VARIABLE edges = (SELECT list(c) FROM whole)");
    var counts = new StringJoiner(", ", "SELECT ", "");
    int edges = Integer.parseInt(engine.rows("SELECT count(c) FROM whole").get(0));
    for (int edge = 1; edge <= edges; edge++) {
      for (String operator : List.of("=", "<", ">")) {
        counts.add(
            "(SELECT count(*) FROM $t WHERE c %s getvariable('edges')[%d])"
                .formatted(operator, edge));
      }
    }
    assertThat(engine.rows(counts.toString().replace("$t", inlay(file) + " t(c)")))
        .isEqualTo(engine.rows(counts.toString().replace("$t", "whole")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"timestamp-converted-type-only", "time-utc-nanos", "time-utc-negative"})
  void otherWritersTimes(String name) {
    Path file = Database.sample(name + ".parquet");
    assertThat(outcome(inlay(file))).isNotEqualTo(FAILS).isEqualTo(outcome(parquet(file)));
  }

  @Test
  void publicFilesDifferOnlyAsDocumented() throws IOException {
    Path data = Path.of(System.getProperty("inlay.root"), "../shared/data/parquet-testing");
    assumeTrue(Files.isDirectory(data), "the public test files are absent");
    var differences = new HashMap<String, String>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(data, "*.parquet")) {
      for (Path file : all) {
        String name = file.getFileName().toString();
        if (!name.equals(EXPANDS_TO_GIGABYTES)) {
          List<String> ours = outcome(inlay(file));
          List<String> theirs = outcome(parquet(file));
          if (!ours.equals(theirs)) {
            differences.put(
                name,
                theirs.equals(FAILS)
                    ? "only read_parquet fails"
                    : ours.stream().filter(line -> !theirs.contains(line)).collect(joining()));
          }
        }
      }
    }
    assertThat(differences)
        .containsOnly(
            entry("byte_stream_split_extended.gzip.parquet", "only read_parquet fails"),
            entry("map_no_value.parquet", "only read_parquet fails"),
            entry("datapage_v1-corrupt-checksum.parquet", "fails"),
            entry("rle-dict-uncompressed-corrupt-checksum.parquet", "fails"),
            entry("int96_from_spark.parquet", "290000-12-30 23:00:00"),
            entry("null_list.parquet", "emptylist|INTEGER[]"));
  }

  @Test
  void decimalsPastEveryOtherEnginesWidthAreExactText() throws Exception {
    assertThat(database.spelled(inlay(Database.sample("decimal-77.parquet")))).contains("1.50");
    for (int digits : new int[] {39, 77, 1000}) {
      BigInteger lowest = BigInteger.ONE.subtract(BigInteger.TEN.pow(digits));
      assertThat(database.spelled(inlay(write(decimal(digits), List.of(lowest.toByteArray())))))
          .containsExactly("-" + "9".repeat(digits - 2) + ".99", "null");
    }
    Path endless = write(decimal(Integer.MAX_VALUE), List.of(new byte[] {1}));
    assertThatThrownBy(() -> database.spelled(inlay(endless)))
        .hasMessageContainingAll(endless.toString(), "more than 1000 digits");
  }

  private static SchemaElement decimal(int digits) {
    return Annotations.leaf(Type.BYTE_ARRAY)
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(digits)
        .setScale(2);
  }
}
