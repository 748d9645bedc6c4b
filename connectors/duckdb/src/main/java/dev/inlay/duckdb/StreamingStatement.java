package dev.inlay.duckdb;

import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * A statement that keeps the reason for a failure. When a streaming query fails before its first
 * rows are ready, the JDBC driver reports only an invalid result set. Its chunked interface keeps
 * the message, so the query is run once more through that, up to the same failure.
 */
final class StreamingStatement extends DuckDBPreparedStatement {
  private static final String REASON_LOST = "Invalid Input Error: Invalid result set";

  private final DuckDBConnection connection;
  private volatile boolean cancelled;
  private volatile @Nullable Thread executor;

  StreamingStatement(DuckDBConnection connection, String sql) throws SQLException {
    super(connection, sql);
    this.connection = connection;
  }

  @Override
  public boolean execute() throws SQLException {
    cancelled = false;
    executor = Thread.currentThread();
    try {
      return super.execute();
    } catch (SQLException failure) {
      throw REASON_LOST.equals(failure.getMessage()) ? reason(failure) : failure;
    } finally {
      executor = null;
    }
  }

  private SQLException reason(SQLException failure) throws SQLException {
    if (cancelled) {
      return new SQLException("INTERRUPT Error: the query was cancelled", failure);
    }
    // Threads may get further this time, so the second run buffers much more before it returns.
    try (Statement settings = connection.createStatement()) {
      settings.execute("SET SESSION max_streaming_buffer_size = '256MB'");
      try {
        query().close();
        return new SQLException("the query failed, and DuckDB's driver lost the reason", failure);
      } catch (SQLException reason) {
        return reason;
      } finally {
        settings.execute("RESET SESSION max_streaming_buffer_size");
      }
    }
  }

  @Override
  public void cancel() throws SQLException {
    cancelled = true;
    super.cancel();
  }

  /** The driver closes a statement that fails, which would rule out the second run. */
  @Override
  public void close() throws SQLException {
    if (!Thread.currentThread().equals(executor)) {
      super.close();
    }
  }
}
