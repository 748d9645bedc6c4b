package dev.inlay.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Converter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Seeded queries give the same rows through read_inlay, with its filters, as through read_parquet.
 * {@code -Dinlay.queries=N} runs more of them.
 */
class RandomQueryTest {
  private static final int QUERIES = Integer.getInteger("inlay.queries", 120);
  private static final List<String> FOLDERS =
      List.of(
          "part=1/tag=a",
          "part=1/tag=Ab",
          "part=255/tag=a",
          "part=__HIVE_DEFAULT_PARTITION__/tag=k1");

  @TempDir static Path folder;
  private static final Map<String, List<String>> STORED = new HashMap<>();

  /** The second file has narrower types than the others, and the third lacks a column. */
  @BeforeAll
  static void writeTables() throws Exception {
    List<String> columns =
        List.of(
            "*",
            "* REPLACE (sorted::SMALLINT AS sorted, price::DECIMAL(4, 2) AS price, dbl::FLOAT AS dbl)",
            "* EXCLUDE (word)",
            "*");
    try (var database = new EngineDatabase(ReadOptions.DEFAULT)) {
      for (int i = 0; i < FOLDERS.size(); i++) {
        String name = FOLDERS.get(i) + "/f.parquet";
        Path source = folder.resolve("source").resolve(name);
        Files.createDirectories(source.getParent());
        database.session.run(
            "COPY (SELECT %s FROM (%s) WHERE id * 4 // %d = %d) TO '%s'"
                .formatted(columns.get(i), RandomQueries.table(), RandomQueries.ROWS, i, source));
        for (Layout layout : Layout.values()) {
          Path copy = folder.resolve(layout.name()).resolve(name);
          Files.createDirectories(copy.getParent());
          WriteOptions options =
              WriteOptions.DEFAULT
                  .withEmbedAll()
                  .withLayout(layout)
                  .withRowGroupRows(400)
                  .withPageRows(64)
                  .withBloomFilter("huge");
          Converter.convert(new LocalInputFile(source), new LocalOutputFile(copy), options);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, COMPACT, UTC, ''",
    "2, DUAL, America/Los_Angeles, ''",
    "3, STANDARD, Asia/Kolkata, ''",
    "4, COMPACT, America/Los_Angeles, nocase",
    "5, source, UTC, ''"
  })
  void bothReadersAgree(long seed, String files, String zone, String collation) throws Exception {
    try (var database = new EngineDatabase(ReadOptions.DEFAULT.withStrict(true))) {
      // Read whole, so that what read_parquet itself skips cannot hide or fake a difference.
      database.session.run(
          ("CREATE TABLE expected AS FROM read_parquet('%s/source/*/*/*', union_by_name = true);"
                  + " SET TimeZone = '%s'; SET default_collation = '%s'")
              .formatted(folder, zone, collation));
      String inlay = Database.inlay(folder.resolve(files));
      String columns =
          database.rows("SELECT string_agg(column_name, ', ') FROM (DESCRIBE expected)").get(0);
      var queries = new RandomQueries(seed, column -> storedValues(database, column));
      int compared = 0;
      for (int i = 0; i < QUERIES; i++) {
        String sql = queries.query();
        List<String> expected;
        try {
          expected = database.rows(sql.replace("@t", "expected"));
        } catch (SQLException refused) {
          assertThat(refused.getMessage())
              .as(sql)
              .matches("(?s)(Binder|Conversion|Out of Range|Invalid type) Error.*");
          continue;
        }
        assertThat(database.rows(sql.replace("@t", "(SELECT " + columns + " FROM " + inlay + ")")))
            .as(sql)
            .isEqualTo(expected);
        compared++;
      }
      assertThat(compared).isGreaterThan(QUERIES * 2 / 3);
      assertThat(database.engine.counters().sandboxPages() > 0)
          .isEqualTo(files.matches("COMPACT|DUAL"));
    }
  }

  private static List<String> storedValues(EngineDatabase database, String column) {
    String sql =
        "SELECT format('$${}$$::{}', c::VARCHAR, typeof(c)) FROM (SELECT %s AS c, id FROM expected)"
            + " WHERE c IS NOT NULL AND id %% 97 = 0";
    try {
      if (!STORED.containsKey(column)) {
        STORED.put(column, database.rows(sql.formatted(column)));
      }
      return STORED.get(column);
    } catch (SQLException failure) {
      throw new AssertionError(failure);
    }
  }
}
