package dev.inlay.adbc;

import dev.inlay.duckdb.InlayDuckDb;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A connection to several sources. It runs queries, and nothing else. */
final class FederatedConnection extends ListingConnection {
  private final Federator.Preparer preparer;
  private final Set<Query> statements = ConcurrentHashMap.newKeySet();

  FederatedConnection(Federator.Preparer preparer, BufferAllocator allocator) {
    super(allocator);
    this.preparer = preparer;
  }

  @Override
  public AdbcStatement createStatement() {
    var statement = new Query();
    statements.add(statement);
    return statement;
  }

  @Override
  Catalogs catalogs() {
    return preparer;
  }

  /** The table's name is its parts that are neither null nor empty, as in a query. */
  @Override
  public Schema getTableSchema(@Nullable String catalog, @Nullable String schema, String name)
      throws AdbcException {
    if (catalog == null && schema == null) {
      throw AdbcException.invalidArgument("give the source's name as the catalog or the schema");
    }
    String table =
        Stream.of(catalog, schema, name)
            .filter(part -> part != null && !part.isEmpty())
            .map(InlayDuckDb::identifier)
            .collect(Collectors.joining("."));
    return Errors.call(
        () -> {
          try (var statement = new Query()) {
            statement.setSqlQuery("FROM " + table + " LIMIT 0");
            return statement.executeQuery().getReader().getVectorSchemaRoot().getSchema();
          }
        });
  }

  @Override
  public void close() throws Exception {
    AutoCloseables.close(List.copyOf(statements));
  }

  /** Each execution is planned anew, and closes the last result. */
  private final class Query implements AdbcStatement {
    private @Nullable String sql;
    private volatile Federator.@Nullable Prepared running;
    private volatile boolean cancelled;
    private volatile @Nullable ChainedReader result;

    @Override
    public void setSqlQuery(String query) {
      sql = query;
    }

    @Override
    public void prepare() throws AdbcException {
      Errors.call(
          () -> {
            preparer.prepare(text()).close();
            return this;
          });
    }

    @Override
    public QueryResult executeQuery() throws AdbcException {
      return Errors.call(
          () -> {
            reset();
            cancelled = false;
            Federator.Prepared query = preparer.prepare(text());
            running = query;
            if (cancelled) {
              query.cancel();
            }
            result = new ChainedReader(1, only -> query.execute(allocator), allocator);
            return new QueryResult(-1, result);
          });
    }

    @Override
    public UpdateResult executeUpdate() throws AdbcException {
      throw AdbcException.notImplemented("several sources can only be queried");
    }

    @Override
    public void cancel() {
      cancelled = true;
      Federator.Prepared query = running;
      if (query != null) {
        query.cancel();
      }
      ChainedReader streaming = result;
      if (streaming != null) {
        streaming.cancel();
      }
    }

    private String text() throws AdbcException {
      if (sql == null) {
        throw AdbcException.invalidState("call setSqlQuery first");
      }
      return sql;
    }

    private void reset() throws IOException {
      try (Federator.Prepared query = running;
          ArrowReader reader = result) {
        running = null;
        result = null;
      }
    }

    @Override
    public void close() throws IOException {
      statements.remove(this);
      reset();
    }
  }
}
