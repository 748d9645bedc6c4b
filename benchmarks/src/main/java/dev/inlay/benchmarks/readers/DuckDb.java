package dev.inlay.benchmarks.readers;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** DuckDB on one thread. Its timed scan is the maximum of every column, which stays native. */
public final class DuckDb implements FullScan, AutoCloseable {
  private static final int BATCH_ROWS = 65_536;

  private final Connection connection;

  public DuckDb() throws SQLException {
    var settings = new Properties();
    settings.setProperty("threads", "1");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("jdbc_stream_results", "true");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  public Connection connection() {
    return connection;
  }

  /** A Parquet file as a table in SQL. */
  public static String table(Path file) {
    return "read_parquet('" + file.toString().replace("'", "''") + "')";
  }

  /** A query's rows as text. */
  public List<List<String>> query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** Adds a query's result to a checksum. */
  public void digest(String sql, Checksum checksum) throws SQLException, IOException {
    try (var allocator = new RootAllocator();
        Statement statement = connection.createStatement()) {
      ArrowBatches.drain(export(statement.executeQuery(sql), allocator), checksum);
    }
  }

  @Override
  public void scan(Path file, @Nullable Checksum checksum) throws SQLException, IOException {
    if (checksum == null) {
      query("SELECT max(COLUMNS(*)) FROM " + table(file));
    } else {
      digest("FROM " + table(file), checksum);
    }
  }

  static ArrowReader export(ResultSet result, BufferAllocator allocator) throws SQLException {
    return (ArrowReader)
        result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, BATCH_ROWS);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
