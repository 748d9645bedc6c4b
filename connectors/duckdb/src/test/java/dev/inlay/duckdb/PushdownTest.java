package dev.inlay.duckdb;

import static dev.inlay.duckdb.Database.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine's read_inlay leaves unread. */
class PushdownTest {
  private static final String ROWS =
      """
      SELECT i AS id, i::INTEGER AS n, (i / 100)::DECIMAL(9, 2) AS price, i::FLOAT AS x,
        DATE '2000-01-01' + i::INTEGER AS day, TIMESTAMP '2000-01-01' + to_hours(i) AS moment,
        moment::TIMESTAMPTZ AS zoned, make_timestamp_ns(i * 1000)::TIMESTAMPTZ_NS AS fine,
        printf('k%05d', i) AS name, {'k': i} AS s, i < 10 AS early,
        if(i < 10, NULL, 1) AS gap, md5(i::VARCHAR) AS note
      FROM range(30000) t(i)
      """;

  @TempDir static Path folder;
  private static Database database;
  private static String file;
  private static long wholePages;

  @BeforeAll
  static void writeFiles() throws Exception {
    database = new Database(ReadOptions.DEFAULT);
    file = inlay(database.write(folder.resolve("file"), Layout.COMPACT, ROWS));
    for (int year = 1992; year < 1997; year++) {
      database.write(
          folder.resolve("t/year=" + year + "/f.parquet"), Layout.COMPACT, "FROM range(9)");
    }
    wholePages = pagesFor("SELECT max(note) FROM " + file);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    database.close();
  }

  /** JDBC, which pushes nothing down, is the judge of the rows. */
  private static long pagesFor(String sql) throws SQLException {
    ReadCounters counters = database.twin.engine.counters();
    long before = counters.sandboxPages();
    database.rowsOfBoth(sql);
    return counters.sandboxPages() - before;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id = 77",
        "77 > id",
        "id IN (3, 5, 8, 13, 21, 34, 55, NULL)",
        "id BETWEEN 20 AND 30 OR n = 50",
        "NOT (id > 9 OR n > 9)",
        "id IS NOT DISTINCT FROM 4",
        "n < 10.5",
        "n < 1e1",
        "price <= 0.055",
        "x < 0.1::DOUBLE",
        "day < TIMESTAMP '2000-01-05 12:00'",
        "moment < '2000-01-02'",
        "zoned < '2000-01-02'",
        "fine < '1970-01-01 00:00:00.000005001Z'",
        "name LIKE 'k0001%'",
        "name LIKE 'k000_1'",
        "s.K = 5",
        "early",
        "gap IS NULL",
        "id < 100 AND length(note) = 32"
      })
  void aConditionSkipsPages(String condition) throws SQLException {
    assertThat(pagesFor("SELECT max(note) FROM " + file + " WHERE " + condition))
        .isPositive()
        .isLessThan(wholePages / 2);
  }

  @Test
  void partitionsAndFileNamesSkipFilesAlsoWithParametersAndViews() throws SQLException {
    EngineDatabase engine = database.twin;
    String table = "read_inlay('" + folder + "/t', filename = true)";
    engine.session.run("CREATE VIEW years AS FROM " + table);
    long before = engine.engine.counters().filesRead();

    assertThat(engine.rows("SELECT count(*) FROM years WHERE year = ?", 1993)).containsExactly("9");
    assertThat(engine.rows("SELECT count(*) FROM years WHERE year > 2000")).containsExactly("0");
    assertThat(
            engine.rows(
                "SELECT min(year) FROM years WHERE filename = ?",
                folder + "/t/year=1995/f.parquet"))
        .containsExactly("1995");
    assertThat(engine.engine.counters().filesRead() - before).isEqualTo(2);
  }

  @Test
  void aPreparedPlanKeepsNoEarlierParameter() throws SQLException {
    database.twin.session.run("PREPARE p AS SELECT count(*) FROM " + file + " WHERE id < $1");
    assertThat(database.twin.rows("EXECUTE p(5)")).containsExactly("5");
    assertThat(database.twin.rows("EXECUTE p(20000)")).containsExactly("20000");
  }

  /** DuckDB joins a small table with the list, and would share that below the two filters. */
  @Test
  void scansThatDuckDbCouldShareKeepTheirOwnRows() throws Exception {
    String small =
        inlay(
            database.write(
                folder.resolve("small"),
                Layout.COMPACT,
                "SELECT range id, range::INT n FROM range(100)"));
    String part =
        "(SELECT count(*) FROM " + small + " WHERE id IN (1, 3, 5, 7, 9, 20, 40, 60, 80) OR n %s)";
    String sql = "SELECT " + part.formatted("< 10") + ", " + part.formatted("> 90");
    try (var engine = new EngineDatabase(ReadOptions.DEFAULT)) {
      assertThat(engine.rows(sql)).containsExactly("14|18");
      engine.session.run("SET disabled_optimizers = ''");
      assertThat(engine.rows(sql)).containsExactly("14|18");
    }
  }

  @Test
  void rowsAreNumberedBeforeTheyAreFiltered() throws SQLException {
    assertThat(
            database.twin.rows(
                "SELECT ordinality FROM " + file + " WITH ORDINALITY WHERE id = 25000"))
        .containsExactly("25001");
  }
}
