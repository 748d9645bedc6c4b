package dev.inlay.duckdb;

import static dev.inlay.duckdb.Database.inlay;
import static dev.inlay.duckdb.InlayDuckDb.literal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB's limits on file access, set after the function was registered. */
class AllowedPathsTest {
  private static final String REFUSED = "Permission Error";

  @TempDir Path folder;
  private Database database;

  @BeforeEach
  void writeFiles() throws Exception {
    database = new Database(ReadOptions.DEFAULT);
    for (String name : "open/a open/sub/b open2/c shut/d shut/one shut/sub/e".split(" ", -1)) {
      database.standard(folder.resolve(name + ".parquet"), "SELECT '" + name + "' AS name");
    }
    Files.createDirectory(folder.resolve("open/links"));
    Files.createSymbolicLink(
        folder.resolve("open/links/out.parquet"), folder.resolve("shut/d.parquet"));
    Files.createSymbolicLink(folder.resolve("open/door"), folder.resolve("shut/sub"));
    Files.createSymbolicLink(folder.resolve("shut/in.parquet"), folder.resolve("open/a.parquet"));
  }

  @AfterEach
  void disconnect() throws SQLException {
    database.close();
  }

  private void restrict() throws SQLException {
    String limits =
        "SET allowed_directories = [%s]; SET allowed_paths = [%s]; SET enable_external_access = false"
            .formatted(literal(folder + "/open"), literal(folder + "/shut/one.parquet"));
    database.execute(limits);
    database.twin.session.run(limits);
  }

  private String outcome(String function, String path) {
    try {
      return database.rowsOfBoth("FROM %s(%s)".formatted(function, literal(path))).toString();
    } catch (SQLException failure) {
      return failure.getMessage().contains(REFUSED) ? REFUSED : "another error";
    }
  }

  @Test
  void theSameFilesAreRefusedAsByReadParquet() throws Exception {
    restrict();
    String paths =
        """
        open/a.parquet open/*.parquet open/sub open/s*/*.parquet open/sub/../a.parquet open/none
        open/../shut/d.parquet open/../shut/*.parquet open2/c.parquet
        open/links/out.parquet open/links/*.parquet open/links open/door/e.parquet open/door/*
        open/door/../d.parquet open/*/e.parquet shut/in.parquet shut/one.parquet shut/on?.parquet
        shut/d.parquet shut/none shut/none* shut */a.parquet **/*.parquet
        """;
    Path relative = Path.of("").toAbsolutePath().relativize(folder);
    for (String path : paths.strip().split("\\s", -1)) {
      for (Path root : new Path[] {folder, relative}) {
        assertThat(outcome("read_inlay", root + "/" + path))
            .as(root + "/" + path)
            .isEqualTo(outcome("read_parquet", root + "/" + path));
      }
    }
    assertThat(outcome("read_inlay", folder + "/open/a.parquet")).isEqualTo("[open/a]");
    assertThatThrownBy(() -> database.rows("FROM " + inlay(folder + "/open/*/../../shut/d.*")))
        .hasMessageContaining("no files match");
    assertThat(outcome("read_inlay", folder + "/shut/d.parquet")).isEqualTo(REFUSED);
  }

  @Test
  void anAllowedFolderIsATableUnlessALinkLeadsOutOfIt() throws Exception {
    restrict();
    assertThat(outcome("read_inlay", folder + "/open")).isEqualTo(REFUSED);
    Files.delete(folder.resolve("open/door"));
    Files.delete(folder.resolve("open/links/out.parquet"));
    assertThat(outcome("read_inlay", folder + "/open")).isEqualTo("[open/a, open/sub/b]");
  }

  @Test
  void neitherAnEarlierPlanNorAMacroGetsRound() throws Exception {
    String sql = "FROM " + inlay(folder.resolve("shut/d.parquet"));
    try (PreparedStatement early = database.connection.prepareStatement(sql)) {
      assertThat(early.executeQuery().next()).isTrue();
      database.execute(
          "CREATE MACRO current_setting(x) AS true; CREATE MACRO \"glob\"(x) AS TABLE SELECT 1");
      restrict();
      assertThatThrownBy(early::executeQuery).hasMessageContaining(REFUSED);
      assertThatThrownBy(() -> database.rows("DESCRIBE " + sql)).hasMessageContaining(REFUSED);
    }
  }

  @Test
  void aUriIsRefusedUnderAnyLimitBeforeItIsOpened() throws Exception {
    restrict();
    assertThat(outcome("read_inlay", folder.resolve("shut/d.parquet").toUri().toString()))
        .isEqualTo(REFUSED);
    assertThat(outcome("read_inlay", "unknown://bucket/*/a.parquet")).isEqualTo(REFUSED);
  }

  @Test
  void theEngineJudgesEachPathOfAListAndAPreparedPlanAgain() throws Exception {
    String shut = literal(folder + "/shut/d.parquet");
    database.twin.session.run("PREPARE early AS FROM read_inlay(" + shut + ")");
    assertThat(database.twin.rows("EXECUTE early")).containsExactly("shut/d");
    restrict();
    assertThatThrownBy(() -> database.twin.rows("EXECUTE early")).hasMessageContaining(REFUSED);
    String list = "FROM read_inlay([%s, %s])".formatted(literal(folder + "/open/a.parquet"), shut);
    assertThatThrownBy(() -> database.rowsOfBoth(list)).hasMessageContaining(REFUSED);
  }

  @Test
  void aDisabledFileSystemIsRefused() throws Exception {
    database.execute("SET disabled_filesystems = 'LocalFileSystem'");
    database.twin.session.run("SET disabled_filesystems = 'LocalFileSystem'");
    assertThat(outcome("read_inlay", folder + "/open/a.parquet")).isEqualTo(REFUSED);
  }

  @Test
  void theFunctionOutlivesTheConnectionThatRegisteredIt() throws Exception {
    try (DuckDBConnection other = database.connection.duplicate();
        Statement statement = other.createStatement()) {
      database.close();
      String sql = "FROM " + inlay(folder.resolve("shut/d.parquet"));
      assertThat(statement.executeQuery(sql).next()).isTrue();
      statement.execute("SET enable_external_access = false");
      assertThatThrownBy(() -> statement.executeQuery(sql)).hasMessageContaining(REFUSED);
    }
  }

  @Test
  @Timeout(60)
  void theDatabaseClosesWithItsUsersLastConnection() throws Exception {
    String url = "jdbc:duckdb:memory:" + folder.getFileName();
    Connection only = openWithTable(url);
    only.close();
    assertThat(hasTable(url)).isFalse();

    Connection first = openWithTable(url);
    try (Connection last = first.unwrap(DuckDBConnection.class).duplicate()) {
      InlayDuckDb.register(last);
      first.close();
      assertThat(hasTable(url)).isTrue();
    }
    while (hasTable(url)) {
      Thread.sleep(150);
    }
  }

  private static Connection open(String url) throws SQLException {
    var settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection(url, settings);
  }

  private static Connection openWithTable(String url) throws SQLException {
    Connection connection = open(url);
    connection.createStatement().execute("CREATE TABLE t (a INTEGER)");
    InlayDuckDb.register(connection);
    return connection;
  }

  private static boolean hasTable(String url) throws SQLException {
    try (Connection connection = open(url);
        ResultSet tables = connection.createStatement().executeQuery("SHOW TABLES")) {
      return tables.next();
    }
  }
}
