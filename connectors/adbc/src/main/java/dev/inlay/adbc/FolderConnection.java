package dev.inlay.adbc;

import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.ReadCounters;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.apache.arrow.adbc.core.TypedKey;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A connection: an in-memory DuckDB database with a view for each table of the folder. */
final class FolderConnection extends ListingConnection {
  private final SqlEngine engine;
  private final SqlSession catalogSession;
  private final FolderViews views;
  private final ReadOptions reading;
  private final WriteOptions writing;
  private final Set<SqlStatement> statements = ConcurrentHashMap.newKeySet();

  FolderConnection(
      Location folder, ReadOptions reading, WriteOptions writing, BufferAllocator allocator)
      throws SQLException {
    super(allocator);
    this.engine = SqlEngine.open(reading, new Properties());
    try {
      this.catalogSession = engine.connect();
    } catch (SQLException failure) {
      engine.close();
      throw failure;
    }
    this.views = new FolderViews(folder, catalogSession, allocator);
    this.reading = reading;
    this.writing = writing;
  }

  /** A DuckDB session streams one result at a time, so each statement has its own. */
  @Override
  public AdbcStatement createStatement() throws AdbcException {
    var statement = new SqlStatement(Errors.call(engine::connect), views, allocator, statements);
    statements.add(statement);
    return statement;
  }

  @Override
  public AdbcStatement bulkIngest(String table, BulkIngestMode mode) throws AdbcException {
    return new IngestStatement(views, table, mode, reading, writing, allocator);
  }

  @Override
  Catalogs catalogs() {
    return views;
  }

  @Override
  public Schema getTableSchema(@Nullable String catalog, @Nullable String schema, String name)
      throws AdbcException {
    return Errors.call(
        () -> {
          StoredTable table = StoredTable.in(views.folder()).get(StoredTable.key(name));
          if (table == null
              || (catalog != null && !catalog.equals(FolderViews.CATALOG))
              || (schema != null && !schema.equals(FolderViews.SCHEMA))) {
            throw Errors.of(AdbcStatusCode.NOT_FOUND, "no table " + name + " in " + views.folder());
          }
          try (var statement = new SqlStatement(engine.connect(), views, allocator, statements)) {
            statement.setSqlQuery("FROM " + InlayDuckDb.identifier(table.name()) + " LIMIT 0");
            return statement.executeQuery().getReader().getVectorSchemaRoot().getSchema();
          }
        });
  }

  @Override
  public String getCurrentCatalog() {
    return FolderViews.CATALOG;
  }

  @Override
  public String getCurrentDbSchema() {
    return FolderViews.SCHEMA;
  }

  @Override
  public <T> T getOption(TypedKey<T> key) throws AdbcException {
    ReadCounters counters = engine.counters();
    T counter =
        key.get(
            Map.of(
                InlayDriver.SANDBOX_PAGES.getKey(),
                counters.sandboxPages(),
                InlayDriver.STANDARD_PAGES.getKey(),
                counters.standardPages(),
                InlayDriver.FALLBACKS.getKey(),
                counters.fallbacks(),
                InlayDriver.FILES_READ.getKey(),
                counters.filesRead(),
                InlayDriver.BYTES_READ.getKey(),
                counters.bytesRead()));
    if (counter == null) {
      throw Errors.of(AdbcStatusCode.NOT_FOUND, "no option " + key.getKey());
    }
    return counter;
  }

  @Override
  public void close() throws Exception {
    try (engine;
        catalogSession) {
      AutoCloseables.close(List.copyOf(statements));
    }
  }
}
