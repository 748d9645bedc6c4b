package dev.inlay.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A session of a {@link SqlEngine}. It streams one result at a time, so close each before running
 * more. Any thread may {@link #interrupt} it.
 */
public final class SqlSession implements AutoCloseable {
  /** Also the lock that keeps an interruption from meeting a freed connection. */
  private final long[] connection;

  SqlSession(long connection) {
    this.connection = new long[] {connection};
  }

  /** For a caller that holds this session's lock. */
  long handle() throws SQLException {
    if (connection[0] == 0) {
      throw new SQLException("the session is closed");
    }
    return connection[0];
  }

  /** Parses SQL, runs all its statements but the last, and returns that for the caller to close. */
  public synchronized SqlQuery prepare(String sql) throws SQLException {
    if (sql.indexOf(0) >= 0) {
      throw new SQLException("Parser Error: the SQL holds a NUL character");
    }
    var queries = new ArrayList<SqlQuery>();
    try (var call = new Call()) {
      long handle = handle();
      byte[] text = (sql + '\0').getBytes(UTF_8);
      int status = DeepStack.call(() -> CApi.parseSql(handle, text, call.out, call.error));
      long statements = call.owned(status, CApi::statementIteratorDestroy);
      long next;
      while ((next = call.word(CApi.statementIteratorNext(statements, call.out, call.error)))
          != 0) {
        queries.add(new SqlQuery(this, next));
      }
      if (queries.isEmpty()) {
        throw new SQLException("Parser Error: the SQL holds no statement");
      }
      for (SqlQuery earlier : queries.subList(0, queries.size() - 1)) {
        earlier.update(List.of());
      }
      return queries.remove(queries.size() - 1);
    } finally {
      queries.forEach(SqlQuery::close);
    }
  }

  /** Runs SQL to its end, and discards any rows. */
  public void run(String sql) throws SQLException {
    try (SqlQuery last = prepare(sql)) {
      last.update(List.of());
    }
  }

  /** Runs SQL, and streams the rows of its last statement as {@link SqlQuery#execute} does. */
  public ArrowReader query(String sql, BufferAllocator allocator) throws SQLException {
    try (SqlQuery last = prepare(sql)) {
      return last.execute(List.of(), allocator);
    }
  }

  /** Makes the statement that is running fail soon. */
  public void interrupt() throws SQLException {
    synchronized (connection) {
      if (connection[0] != 0) {
        var call = new Call();
        call.check(CApi.connectionInterrupt(connection[0], call.error));
      }
    }
  }

  @Override
  public synchronized void close() {
    synchronized (connection) {
      CApi.connectionDestroy(connection);
    }
  }
}
