package dev.inlay.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.ReadOptions;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqlEngineTest {
  private EngineDatabase database;

  @BeforeEach
  void connect() throws SQLException {
    database = new EngineDatabase(ReadOptions.DEFAULT);
  }

  @AfterEach
  void disconnect() {
    database.close();
  }

  @Test
  void itFetchesNoExtensionsAndNamesAWrongSetting() throws SQLException {
    assertThat(
            database.rows(
                "SELECT value FROM duckdb_settings() WHERE name LIKE 'auto%_known_extensions'"))
        .containsExactly("false", "false");
    var settings = new Properties();
    settings.setProperty("threads", "many");
    assertThatThrownBy(() -> SqlEngine.open(ReadOptions.DEFAULT, settings))
        .hasMessageContaining("many");
  }

  @Test
  void nothingRunsIfALaterStatementCannotBeParsed() throws SQLException {
    assertThatThrownBy(() -> database.rows("CREATE TABLE t (a INT); SELEC"))
        .hasMessageContaining("syntax error");
    assertThatThrownBy(() -> database.rows("-- nothing")).hasMessageContaining("no statement");
    assertThatThrownBy(() -> database.rows("SELECT 1\0; SELECT 2")).hasMessageContaining("NUL");
    assertThat(database.rows("SHOW TABLES")).isEmpty();
  }

  @Test
  void aStatementThatExpandsIntoSeveralGivesItsRows() throws SQLException {
    assertThat(database.rows("PIVOT (VALUES ('a', 1), ('b', 2)) t(k, v) ON k USING max(v)"))
        .containsExactly("1|2");
  }

  /** Planning this would overflow a stack of Java's usual size, which kills the process. */
  @Test
  void deepQueriesRunOnAnyThread() throws SQLException {
    String deep = "FROM (".repeat(900) + "SELECT x, x AS y FROM range(2) t(x)" + ")".repeat(900);
    try (SqlQuery query = database.session.prepare(deep)) {
      assertThat(query.columns()).hasSize(2);
    }
    database.session.run("CREATE TABLE t AS " + deep);
    assertThat(database.rows(deep)).isEqualTo(database.rows("FROM t")).hasSize(2);
    assertThat(database.rows("PIVOT (" + deep + ") ON x USING max(y)")).containsExactly("0|1");
  }

  @Test
  void parametersGoByPositionWhateverTheirNames() throws SQLException {
    assertThat(database.rows("SELECT $2, $1, $2", "é", null)).containsExactly("null|é|null");
    assertThat(database.rows("SELECT $b, $a", new BigDecimal("0.05"), new BigDecimal("-1E+30")))
        .containsExactly("0.05|-1" + "0".repeat(30));
    assertThatThrownBy(() -> database.rows("SELECT ?", 'c')).hasMessageContaining("Character");
  }

  @Test
  void whatIsClosedFailsAndAnOpenResultOutlivesItsSession() throws Exception {
    SqlQuery query = database.session.prepare("FROM range(100000)");
    try (ArrowReader batches = query.execute(List.of(), database.allocator)) {
      database.session.close();
      database.engine.close();
      long rows = 0;
      while (batches.loadNextBatch()) {
        rows += batches.getVectorSchemaRoot().getRowCount();
      }
      assertThat(rows).isEqualTo(100_000);
    }
    assertThatThrownBy(query::columns).hasMessageContaining("session is closed");
    assertThatThrownBy(database.engine::connect).hasMessageContaining("database is closed");
    query.close();
  }
}
