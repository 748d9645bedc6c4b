package dev.inlay.duckdb;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.InlayBridge.Binder;
import org.jspecify.annotations.Nullable;

/**
 * One empty database, without threads of its own, that parses types and lists for JDBC. The
 * connection that is binding a query is busy and cannot.
 */
final class Scratch {
  private static @Nullable DuckDBConnection connection;

  private Scratch() {}

  static synchronized void addColumns(Binder binder, List<String> names, List<String> types)
      throws SQLException {
    binder.addColumns(names, types, connection());
  }

  /** The elements of a list that DuckDB has cast to text. */
  static synchronized List<@Nullable String> elements(String list) throws SQLException {
    try (PreparedStatement split = connection().prepareStatement("SELECT unnest(?::VARCHAR[])")) {
      split.setString(1, list);
      ResultSet rows = split.executeQuery();
      var elements = new ArrayList<@Nullable String>();
      while (rows.next()) {
        elements.add(rows.getString(1));
      }
      return elements;
    }
  }

  static synchronized String engineVersion() throws SQLException {
    return connection().getMetaData().getDatabaseProductVersion();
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
