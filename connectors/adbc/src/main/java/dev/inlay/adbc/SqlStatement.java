package dev.inlay.adbc;

import dev.inlay.duckdb.ArrowResults;
import dev.inlay.duckdb.InlayDuckDb;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An SQL statement. It runs once for each bound row, and a new execution closes the last result.
 */
final class SqlStatement implements AdbcStatement {
  private final Connection session;
  private final Tables tables;
  private final BufferAllocator allocator;
  private final Set<SqlStatement> openStatements;
  private @Nullable String sql;
  private @Nullable VectorSchemaRoot bound;
  private volatile @Nullable PreparedStatement prepared;
  private boolean executed;
  private volatile @Nullable ChainedReader result;

  SqlStatement(
      Connection session, Tables tables, BufferAllocator allocator, Set<SqlStatement> open) {
    this.session = session;
    this.tables = tables;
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
    Errors.call(this::plan);
  }

  @Override
  public QueryResult executeQuery() throws AdbcException {
    return Errors.call(
        () -> {
          List<List<@Nullable Object>> rows = parameterRows();
          if (rows.isEmpty()) {
            throw AdbcException.invalidArgument("the bound batch has no rows");
          }
          PreparedStatement statement = plan();
          executed = true;
          result =
              new ChainedReader(
                  rows.size(),
                  row -> {
                    setParameters(statement, rows.get(row));
                    return statement.execute()
                        ? ArrowResults.stream(statement.getResultSet(), allocator)
                        : Metadata.reader(new Schema(List.of()), List.of(), allocator);
                  },
                  allocator);
          return new QueryResult(-1, result);
        });
  }

  @Override
  public UpdateResult executeUpdate() throws AdbcException {
    return Errors.call(
        () -> {
          List<List<@Nullable Object>> rows = parameterRows();
          PreparedStatement statement = plan();
          executed = true;
          long affected = 0;
          for (List<@Nullable Object> row : rows) {
            setParameters(statement, row);
            long count = statement.execute() ? -1 : statement.getLargeUpdateCount();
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
    PreparedStatement running = prepared;
    if (running != null) {
      Errors.call(
          () -> {
            running.cancel();
            return running;
          });
    }
  }

  /** A plan lists the tables' files, so it serves one execution. */
  private PreparedStatement plan() throws AdbcException, IOException, SQLException {
    String query = sql;
    if (query == null) {
      throw AdbcException.invalidState("call setSqlQuery first");
    }
    PreparedStatement statement = prepared;
    if (statement == null || executed) {
      reset();
      tables.refresh();
      try {
        statement = InlayDuckDb.prepare(session, query);
      } catch (SQLException failure) {
        throw tables.explain(failure);
      }
      prepared = statement;
    }
    return statement;
  }

  private List<List<@Nullable Object>> parameterRows() throws IOException {
    return bound == null ? List.of(List.of()) : Parameters.rows(bound);
  }

  private static void setParameters(PreparedStatement statement, List<@Nullable Object> values)
      throws SQLException {
    int expected = statement.getParameterMetaData().getParameterCount();
    if (expected > 0 && expected != values.size()) {
      throw new IllegalArgumentException(
          "the query has %d parameters, but %d are bound".formatted(expected, values.size()));
    }
    for (int i = 0; i < expected; i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }

  private void reset() throws IOException, SQLException {
    try (PreparedStatement statement = prepared;
        ArrowReader reader = result) {
      prepared = null;
      result = null;
      executed = false;
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    openStatements.remove(this);
    try (session) {
      reset();
    }
  }
}
