package dev.inlay.duckdb;

import static dev.inlay.duckdb.InlayDuckDb.literal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Converter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.duckdb.DuckDBConnection;

/**
 * A JDBC connection with read_inlay, an engine that must agree with it, and ways to make files with
 * DuckDB's own writer.
 */
final class Database implements AutoCloseable {
  final DuckDBConnection connection;
  final ReadCounters counters;
  final EngineDatabase twin;

  Database(ReadOptions options) throws SQLException {
    var settings = new Properties();
    settings.setProperty("threads", "4");
    connection = InlayDuckDb.connect(settings);
    counters = InlayDuckDb.register(connection, options);
    twin = new EngineDatabase(options);
  }

  static String inlay(Object path) {
    return "read_inlay(" + literal(path.toString()) + ")";
  }

  static String parquet(Path path) {
    return "read_parquet(" + literal(path.toString()) + ")";
  }

  static Path sample(String name) {
    return Path.of(
        System.getProperty("inlay.root"), "connectors/duckdb/src/test/resources/cases", name);
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Each row as its values joined by bars. */
  List<String> rows(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      var rows = new ArrayList<String>();
      while (result.next()) {
        var row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** Like {@link #rows}, where the engine gives the same rows or fails too. */
  List<String> rowsOfBoth(String sql) throws SQLException {
    List<String> rows;
    try {
      rows = rows(sql);
    } catch (SQLException failure) {
      String reason = failure.getMessage().replaceFirst("(?s)^.*?Error: ", "").split("\n", 2)[0];
      assertThatThrownBy(() -> twin.rows(sql))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining(reason);
      throw failure;
    }
    assertThatNoException().isThrownBy(() -> assertThat(twin.rows(sql)).isEqualTo(rows));
    return rows;
  }

  /** The rows in order, as DuckDB spells them. */
  List<String> spelled(String table) throws SQLException {
    return rowsOfBoth("SELECT COLUMNS(*)::VARCHAR FROM " + table);
  }

  List<String> types(String table) throws SQLException {
    return rowsOfBoth("SELECT column_name, column_type FROM (DESCRIBE FROM " + table + ")");
  }

  Path standard(Path file, String query) throws SQLException, IOException {
    Files.createDirectories(file.getParent());
    execute(
        "COPY (%s) TO %s (FORMAT parquet, ROW_GROUP_SIZE 10240)"
            .formatted(query, literal(file.toString())));
    return file;
  }

  Path write(Path file, Layout layout, String query) throws SQLException, IOException {
    Path standard = standard(file.resolveSibling(".standard"), query);
    convert(standard, file, layout);
    Files.delete(standard);
    return file;
  }

  static Path convert(Path from, Path to, Layout layout) throws IOException {
    var options = WriteOptions.DEFAULT.withEmbedAll().withLayout(layout).withPageRows(3001);
    Converter.convert(new LocalInputFile(from), new LocalOutputFile(to), options);
    return to;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    twin.close();
  }
}
