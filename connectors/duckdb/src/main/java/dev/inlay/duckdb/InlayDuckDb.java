package dev.inlay.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** Opens DuckDB connections, and teaches them to read Inlay files. */
public final class InlayDuckDb {
  private static @Nullable Path spillRoot;

  private InlayDuckDb() {}

  /** A new in-memory database that streams its results and never fetches or loads an extension. */
  public static DuckDBConnection connect() throws SQLException {
    return connect(new Properties());
  }

  /** Like {@link #connect()}, with more DuckDB settings, such as {@code threads}. */
  public static DuckDBConnection connect(Properties settings) throws SQLException {
    var all = new Properties();
    all.setProperty("autoinstall_known_extensions", "false");
    all.setProperty("autoload_known_extensions", "false");
    all.setProperty("allow_community_extensions", "false");
    all.setProperty("allow_persistent_secrets", "false");
    all.setProperty("temp_directory", spillRoot().resolve(UUID.randomUUID().toString()).toString());
    all.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.stringPropertyNames().forEach(key -> all.setProperty(key, settings.getProperty(key)));
    return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", all);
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
