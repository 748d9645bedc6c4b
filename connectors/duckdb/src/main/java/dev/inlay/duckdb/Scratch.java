package dev.inlay.duckdb;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.InlayBridge.Binder;
import org.jspecify.annotations.Nullable;

/**
 * One empty database, without threads of its own, that parses types and expands globs. The
 * connection that is binding a query is busy and cannot.
 */
final class Scratch {
  private static @Nullable DuckDBConnection connection;

  private Scratch() {}

  static synchronized void addColumns(Binder binder, List<String> names, List<String> types)
      throws SQLException {
    binder.addColumns(names, types, connection());
  }

  /** The files that match a pattern, by the same rules as in {@code read_parquet}. */
  static synchronized List<String> glob(String pattern) throws SQLException {
    try (var statement = connection().prepareStatement("SELECT file FROM glob(?)")) {
      statement.setString(1, pattern);
      try (ResultSet rows = statement.executeQuery()) {
        var files = new ArrayList<String>();
        while (rows.next()) {
          files.add(rows.getString(1));
        }
        return files;
      }
    }
  }

  private static DuckDBConnection connection() throws SQLException {
    if (connection == null) {
      var settings = new Properties();
      settings.setProperty("threads", "1");
      connection = InlayDuckDb.connect(settings);
    }
    return connection;
  }
}
