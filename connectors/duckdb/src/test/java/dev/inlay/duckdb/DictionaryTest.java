package dev.inlay.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that reaches the engine as dictionary codes, over enough rows for reusable dictionaries. */
class DictionaryTest {
  /** Later row groups have the same values in another order, then fewer, then new ones. */
  private static final String ROWS =
      """
      SELECT i AS id,
        ['', 'a', 'Ä', 'longer than twelve bytes', 'nul' || chr(0), NULL, 'late', 'later'][
          1 + CASE WHEN i < 150000 THEN hash(i) % 6 WHEN i < 170000 THEN 1 ELSE hash(i) % 8 END::INT
        ] AS few,
        'k' || hash(i, 1) % 2 AS two,
        'many of them, ' || hash(i, 2) % 700 AS many,
        NULL::VARCHAR AS nothing
      FROM range(260000) t(i)
      """;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void queriesGiveTheRowsOfFlatVectors(boolean compact, @TempDir Path folder) throws Exception {
    try (var database = new Database(ReadOptions.DEFAULT)) {
      Path file = folder.resolve("f");
      String table =
          Database.inlay(
              compact ? database.write(file, Layout.COMPACT, ROWS) : database.standard(file, ROWS));
      database.twin.session.run("SET threads = 1");
      for (String sql :
          List.of(
              "SELECT few, two, nothing, count(*), sum(id) FROM @t GROUP BY ALL ORDER BY ALL",
              "SELECT upper(few), sum(id) FROM @t WHERE id % 50 > 0 GROUP BY ALL ORDER BY ALL",
              "SELECT sum(hash(few, many, id)), max(many) FROM @t WHERE two <> 'k0' OR id > 9",
              "SELECT few, two, many FROM @t LIMIT 3000 OFFSET 169000",
              "SELECT b.few, a.two, count(*) FROM @t a JOIN @t b ON a.id = b.id + 7 GROUP BY ALL ORDER BY ALL")) {
        assertThat(database.rowsOfBoth(sql.replace("@t", table))).isNotEmpty();
      }
      assertThat(database.twin.rows("SELECT DISTINCT vector_type(two) FROM " + table))
          .containsExactly("DICTIONARY_VECTOR");
      assertThat(database.twin.engine.counters().sandboxPages() > 0).isEqualTo(compact);
    }
  }

  /** If another DuckDB plans that query differently, rows stay right but grouping slows down. */
  @Test
  void duckDbMakesReusableDictionaries() throws Exception {
    SqlEngine.open().close();
    for (List<String> strings :
        List.of(List.of("only"), IntStream.range(0, 256).mapToObj(i -> "'" + i).toList())) {
      try (TextVector made = ReusableDictionaries.of(strings)) {
        assertThat(made).isNotNull();
      }
    }
  }
}
