package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import java.io.IOException;

/** A VARCHAR vector of our own. Its memory lasts until it is closed and no view of it is left. */
final class TextVector implements AutoCloseable {
  /** The type with the id DUCKDB_TYPE_VARCHAR. */
  private static final long VARCHAR = CApi.v1CreateLogicalType(17);

  private final long[] handle;

  TextVector(int capacity) throws IOException {
    handle = new long[] {CApi.v1CreateVector(VARCHAR, capacity)};
    if (handle[0] == 0) {
      throw new IOException("DuckDB has no room for " + capacity + " strings");
    }
  }

  long handle() {
    return handle[0];
  }

  @Override
  public void close() {
    CApi.v1DestroyVector(handle);
  }
}
