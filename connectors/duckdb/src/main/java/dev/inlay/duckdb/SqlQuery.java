package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * One parsed statement. Each execution plans it anew, for the files and parameters of that moment.
 *
 * <p>A parameter is null, a {@code Boolean}, {@code Integer}, {@code Long}, {@code Float}, {@code
 * Double}, {@code BigDecimal}, {@code String}, {@code byte[]} or {@link SqlTime}. A statement
 * without parameters ignores those that it is given.
 */
public final class SqlQuery implements AutoCloseable {
  // The values of DUCKDB_V2_RESULT_TYPE.
  private static final int ROWS = 0;
  private static final int CHANGED_ROWS = 1;

  private final SqlSession session;
  private final long[] statement;
  private final Map<ReadArguments, BoundRead> bound = new HashMap<>();

  SqlQuery(SqlSession session, long statement) {
    this.session = session;
    this.statement = new long[] {statement};
  }

  private long handle() throws SQLException {
    if (statement[0] == 0) {
      throw new SQLException("the query is closed");
    }
    return statement[0];
  }

  /** This statement's part of the SQL. */
  public String text() throws SQLException {
    synchronized (session) {
      var call = new Call();
      return call.text(CApi.sqlStatementGetText(handle(), call.out, call.error));
    }
  }

  /**
   * Checks the statement without running it, and returns its columns: none if only running it can
   * tell, as for a PIVOT. The next execution reads the files that were listed for this.
   */
  public List<SqlColumn> columns() throws SQLException {
    synchronized (session) {
      try (var call = new Call()) {
        long connection = session.handle();
        long parsed = handle();
        int status =
            DeepStack.call(
                () ->
                    NativeBinder.remembering(
                        bound,
                        () -> CApi.statementBind(connection, parsed, call.out, null, call.error)));
        if (status == Call.METADATA_DEFERRED) {
          CApi.errorInfoDestroy(call.error);
          return List.of();
        }
        return columns(call, call.owned(status, CApi::schemaDestroy));
      }
    }
  }

  private static List<SqlColumn> columns(Call call, long schema) throws SQLException {
    var columns = new ArrayList<SqlColumn>();
    long count = call.word(CApi.schemaGetCount(schema, call.out, call.error));
    long[] type = new long[1];
    for (long i = 0; i < count; i++) {
      String name = call.text(CApi.schemaGetField(schema, i, call.out, type, call.error));
      columns.add(new SqlColumn(name, call.typeName(type[0])));
    }
    return columns;
  }

  /**
   * Runs the statement as far as its first rows, and streams them and the rest. One that returns no
   * rows, such as an INSERT, runs to its end and gives a stream without columns.
   *
   * @throws java.sql.SQLFeatureNotSupportedException if Arrow cannot hold a column's values
   */
  public ArrowReader execute(List<? extends @Nullable Object> parameters, BufferAllocator allocator)
      throws SQLException {
    synchronized (session) {
      return DeepStack.call(() -> stream(submit(parameters), allocator));
    }
  }

  private static ArrowReader stream(long submitted, BufferAllocator allocator) throws SQLException {
    long[] result = {submitted};
    try (var call = new Call()) {
      if (kind(call, result[0]) != ROWS) {
        call.word(CApi.arrowResultDrain(result[0], call.out, call.error));
        return ResultBatches.none(allocator);
      }
      long schema =
          call.owned(CApi.resultGetSchema(result[0], call.out, call.error), CApi::schemaDestroy);
      for (SqlColumn column : columns(call, schema)) {
        column.requireArrowType();
      }
      return ResultBatches.take(result, allocator);
    } finally {
      CApi.arrowResultDestroy(result);
    }
  }

  /**
   * Runs the statement to its end. Returns how many rows it changed, or -1 if it is of another
   * kind.
   */
  public long update(List<? extends @Nullable Object> parameters) throws SQLException {
    synchronized (session) {
      return DeepStack.call(() -> drain(submit(parameters)));
    }
  }

  private static long drain(long submitted) throws SQLException {
    long[] result = {submitted};
    try (var call = new Call()) {
      long changed = call.word(CApi.arrowResultDrain(result[0], call.out, call.error));
      return kind(call, result[0]) == CHANGED_ROWS ? changed : -1;
    } finally {
      CApi.arrowResultDestroy(result);
    }
  }

  private long submit(List<? extends @Nullable Object> parameters) throws SQLException {
    try (var call = new Call()) {
      long connection = session.handle();
      long parsed = handle();
      int count = (int) call.word(CApi.sqlStatementGetParameterCount(parsed, call.out, call.error));
      if (count > 0 && count != parameters.size()) {
        throw new IllegalArgumentException(
            "the query has %d parameters, but %d are bound".formatted(count, parameters.size()));
      }
      long factory = call.word(CApi.connectionGetFactory(connection, call.out, call.error));
      var names = new ArrayList<String>();
      long[] values = new long[count];
      for (int i = 0; i < count; i++) {
        names.add(call.text(CApi.sqlStatementGetParameterName(parsed, i, call.out, call.error)));
        values[i] = NativeValues.create(call, factory, parameters.get(i));
      }
      long[] keys = call.strings(names);
      return call.word(
          NativeBinder.remembering(
              bound,
              () ->
                  CApi.statementExecuteArrow(
                      connection,
                      parsed,
                      keys,
                      values,
                      count,
                      ArrowResults.BATCH_ROWS,
                      call.out,
                      call.error)));
    } finally {
      bound.clear();
    }
  }

  /** A statement that expands into several has to run as far as the last of them first. */
  private static int kind(Call call, long result) throws SQLException {
    int status;
    while ((status = CApi.arrowResultGetResultType(result, call.out, call.error))
        == Call.METADATA_DEFERRED) {
      CApi.errorInfoDestroy(call.error);
      ResultBatches.stepBeforeRows(call, result);
    }
    return (int) call.word(status);
  }

  /** Results that are still open stay usable. */
  @Override
  public void close() {
    synchronized (session) {
      CApi.sqlStatementDestroy(statement);
    }
  }
}
