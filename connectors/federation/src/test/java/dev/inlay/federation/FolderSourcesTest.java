package dev.inlay.federation;

import static org.apache.arrow.adbc.core.AdbcConnection.GetObjectsDepth.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.inlay.adbc.InlayDriver;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no server. */
class FolderSourcesTest {
  private static final String JOIN =
      "SELECT sum(a.id), count(*) FROM old.Numbers a JOIN NEW.numbers b ON a.id = b.id + 90";

  @TempDir static Path folder;

  private static Path file;
  private static Federation federation;

  @BeforeAll
  static void writeFolders() throws Exception {
    try (SqlEngine engine = SqlEngine.open();
        SqlSession session = engine.connect()) {
      session.run("CREATE TABLE t AS FROM range(100) t(id)");
      AwkwardTables.write(
          session, "t", Files.createDirectory(folder.resolve("old")).resolve("numbers.parquet"));
      AwkwardTables.write(
          session,
          "t",
          Files.createDirectories(folder.resolve("new/numbers")).resolve("1.parquet"));
    }
    file = Files.writeString(folder.resolve("sources"), "old = old\nnew = new\n");
    federation = Federation.of(Sources.NONE.withFile(file));
  }

  @Test
  void theManualsExampleCountsRows() throws Exception {
    long rows = 0;
    Federation federation = Federation.of(Sources.NONE.withFile(file));
    try (BufferAllocator allocator = new RootAllocator();
        FederatedQuery query = federation.prepare("FROM old.numbers JOIN new.numbers USING (id)");
        ArrowReader batches = query.execute(allocator)) {
      while (batches.loadNextBatch()) {
        rows += batches.getVectorSchemaRoot().getRowCount();
      }
    }

    assertThat(rows).isEqualTo(100);
  }

  @Test
  void foldersAreJoinedInOneTask() throws Exception {
    try (FederatedQuery query = federation.prepare(JOIN)) {
      assertThat(Answer.of(query).rows()).containsExactly("945|10");
      assertThat(query.plan().tasks()).hasSize(1);
      assertThat(query.counters().sandboxPages()).isPositive();
      assertThatThrownBy(() -> Answer.of(query)).isInstanceOf(IllegalStateException.class);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM old.numbers                                  | must be one query
          DROP TABLE old.numbers                                   | must be one query
          COPY old.numbers TO 'copy.csv'                           | must be one query
          SELECT 1; SELECT 2                                       | must be one query
          WITH d AS (DELETE FROM old.numbers RETURNING *) FROM d   | must be one query
          -- nothing                                               | must be one query
          PIVOT old.numbers ON id                                  | PIVOT must list its values
          SELECT ?                                                 | takes no parameters
          SELEC 1                                                  | syntax error
          FROM other.numbers                                       | there is no source other
          FROM old.letters                                         | source old has no table letters
          SELECT name FROM old.numbers                             | "name" not found
          """)
  void whatIsNoQueryOfTheSourcesIsRefused(String sql, String message) {
    assertThatThrownBy(() -> federation.prepare(sql))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theAdbcDriverTakesAFileOfSources() throws Exception {
    try (var allocator = new RootAllocator();
        var database = new InlayDriver(allocator).open(Map.of("inlay.sources", file.toString()));
        var connection = database.connect();
        var statement = connection.createStatement()) {
      statement.setSqlQuery(JOIN);
      statement.prepare();
      for (int execution = 0; execution < 2; execution++) {
        assertThat(Answer.of(statement.executeQuery().getReader()).rows())
            .containsExactly("945|10");
      }
      try (ArrowReader objects = connection.getObjects(ALL, "o%", null, null, null, null)) {
        assertThat(Answer.of(objects).rows())
            .singleElement(STRING)
            .containsSubsequence("old|", "\"numbers\"", "\"id\"", "BIGINT");
      }
      assertThat(connection.getTableSchema("old", "", "numbers").getFields()).hasSize(1);
      statement.setSqlQuery("FROM old.letters");
      assertThatThrownBy(statement::executeQuery)
          .isInstanceOfSatisfying(
              AdbcException.class,
              e -> assertThat(e.getStatus()).isEqualTo(AdbcStatusCode.NOT_FOUND));
    }
  }
}
