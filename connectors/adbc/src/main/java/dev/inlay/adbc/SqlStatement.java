package dev.inlay.adbc;

import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * An SQL statement. It runs once for each bound row, and a new execution closes the last result.
 */
final class SqlStatement implements AdbcStatement {
  private final SqlSession session;
  private final FolderViews views;
  private final BufferAllocator allocator;
  private final Set<SqlStatement> openStatements;
  private @Nullable String sql;
  private @Nullable VectorSchemaRoot bound;
  private @Nullable SqlQuery prepared;

  /** The last statement, if {@link #prepare} has run those before it for the next execution. */
  private @Nullable String unexecuted;

  private volatile @Nullable ChainedReader result;

  SqlStatement(
      SqlSession session, FolderViews views, BufferAllocator allocator, Set<SqlStatement> open) {
    this.session = session;
    this.views = views;
    this.allocator = allocator;
    this.openStatements = open;
  }

  @Override
  public void setSqlQuery(String query) throws AdbcException {
    Errors.call(
        () -> {
          reset();
          return query;
        });
    sql = query;
  }

  @Override
  public void bind(VectorSchemaRoot parameters) {
    bound = parameters;
  }

  @Override
  public void prepare() throws AdbcException {
    Errors.call(
        () -> {
          SqlQuery query = plan();
          unexecuted = query.text();
          return query.columns();
        });
  }

  @Override
  public QueryResult executeQuery() throws AdbcException {
    return Errors.call(
        () -> {
          List<List<@Nullable Object>> rows = parameters().rows();
          if (rows.isEmpty()) {
            throw AdbcException.invalidArgument("the bound batch has no rows");
          }
          SqlQuery query = plan();
          result =
              new ChainedReader(
                  rows.size(), row -> query.execute(rows.get(row), allocator), allocator);
          return new QueryResult(-1, result);
        });
  }

  @Override
  public UpdateResult executeUpdate() throws AdbcException {
    return Errors.call(
        () -> {
          List<List<@Nullable Object>> rows = parameters().rows();
          SqlQuery query = plan();
          long affected = 0;
          for (List<@Nullable Object> row : rows) {
            long count = query.update(row);
            affected = count < 0 ? -1 : affected + count;
          }
          return new UpdateResult(affected);
        });
  }

  @Override
  public void cancel() throws AdbcException {
    ChainedReader streaming = result;
    if (streaming != null) {
      streaming.cancel();
    }
    Errors.call(
        () -> {
          session.interrupt();
          return session;
        });
  }

  /** Each execution is planned anew, for the folder's tables of that moment. */
  private SqlQuery plan() throws AdbcException, IOException, SQLException {
    String left = unexecuted == null ? sql : unexecuted;
    if (left == null) {
      throw AdbcException.invalidState("call setSqlQuery first");
    }
    reset();
    views.refresh();
    prepared = session.prepare(left);
    return prepared;
  }

  private Parameters parameters() throws IOException {
    return bound == null ? Parameters.NONE : Parameters.of(bound);
  }

  private void reset() throws IOException {
    try (SqlQuery query = prepared;
        ArrowReader reader = result) {
      prepared = null;
      result = null;
      unexecuted = null;
    }
  }

  @Override
  public void close() throws IOException {
    openStatements.remove(this);
    try (session) {
      reset();
    }
  }
}
