package dev.inlay.adbc;

import java.util.List;
import java.util.Map;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.StandardSchemas;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The metadata calls that both kinds of connection answer alike. */
abstract class ListingConnection implements AdbcConnection {
  final BufferAllocator allocator;

  ListingConnection(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  abstract Catalogs catalogs();

  @Override
  public ArrowReader getInfo(int @Nullable [] codes) throws AdbcException {
    return Errors.call(() -> Metadata.info(codes, allocator));
  }

  @Override
  public ArrowReader getObjects(
      GetObjectsDepth depth,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      String @Nullable [] types,
      @Nullable String column)
      throws AdbcException {
    var listing = new ObjectListing(depth, catalog, schema, table, types, column);
    return Errors.call(
        () ->
            Metadata.reader(
                StandardSchemas.GET_OBJECTS_SCHEMA, listing.rows(catalogs()), allocator));
  }

  @Override
  public ArrowReader getTableTypes() throws AdbcException {
    List<Map<String, ?>> rows = List.of(Map.of("table_type", ObjectListing.TABLE));
    return Errors.call(() -> Metadata.reader(StandardSchemas.TABLE_TYPES_SCHEMA, rows, allocator));
  }
}
