package dev.inlay.duckdb;

import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.InlayStatement;
import org.jspecify.annotations.Nullable;

/** Opens DuckDB connections, and teaches them to read Inlay files. */
public final class InlayDuckDb {
  private static @Nullable Path spillRoot;

  private InlayDuckDb() {}

  /** A new in-memory database that never fetches or loads an extension. */
  public static DuckDBConnection connect() throws SQLException {
    return connect(new Properties());
  }

  /** Like {@link #connect()}, with more DuckDB settings, such as {@code threads}. */
  public static DuckDBConnection connect(Properties settings) throws SQLException {
    return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", withDefaults(settings));
  }

  static Properties withDefaults(Properties settings) throws SQLException {
    var all = new Properties();
    all.setProperty("autoinstall_known_extensions", "false");
    all.setProperty("autoload_known_extensions", "false");
    all.setProperty("allow_community_extensions", "false");
    all.setProperty("allow_persistent_secrets", "false");
    all.setProperty("temp_directory", spillRoot().resolve(UUID.randomUUID().toString()).toString());
    settings.stringPropertyNames().forEach(key -> all.setProperty(key, settings.getProperty(key)));
    return all;
  }

  /**
   * Like {@link #connect(Properties)}, but results stream, one at a time, instead of being held in
   * memory. Make its statements with {@link #prepare}.
   */
  public static DuckDBConnection connectStreaming(Properties settings) throws SQLException {
    var all = (Properties) settings.clone();
    all.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    return connect(all);
  }

  /**
   * Prepares SQL on a connection that streams. The driver's own statements lose the message of an
   * error that comes before the first rows; this one keeps it.
   */
  public static PreparedStatement prepare(Connection connection, String sql) throws SQLException {
    return new InlayStatement(
        connection.unwrap(DuckDBConnection.class), sql, Scratch::engineVersion);
  }

  /** Like {@link #register(Connection, ReadOptions)}, with the default options. */
  public static ReadCounters register(Connection connection) throws SQLException {
    return register(connection, ReadOptions.DEFAULT);
  }

  /**
   * Adds {@code read_inlay('path or glob')} to the database behind a DuckDB connection. The
   * function opens only the files that the database's settings let {@code read_parquet} open. JDBC
   * tells it of no filters, so it reads every row; in a {@link SqlEngine} it does not.
   *
   * @param options the decoder policy, limits and strictness for every file that it reads
   */
  public static ReadCounters register(Connection connection, ReadOptions options)
      throws SQLException {
    var counters = new ReadCounters();
    JdbcFunction.register(connection, new ReadInlay(options, counters));
    return counters;
  }

  /** Text as an SQL string literal. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A name as a quoted SQL identifier. */
  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** A folder that only this user can read; DuckDB would spill into the working directory. */
  private static synchronized Path spillRoot() throws SQLException {
    if (spillRoot == null || !Files.isDirectory(spillRoot)) {
      try {
        spillRoot = Files.createTempDirectory("inlay-duckdb");
      } catch (IOException failure) {
        throw new SQLException("cannot make a temporary folder for DuckDB: " + failure, failure);
      }
      spillRoot.toFile().deleteOnExit();
    }
    return spillRoot;
  }
}
