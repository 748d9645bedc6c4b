package dev.inlay.adbc;

import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The service through which the driver finds {@code inlay-federation}. Not for other callers. */
public interface Federator {
  /** Checks the sources that a file and some settings name. */
  Preparer open(@Nullable Path file, Map<String, String> settings, ReadOptions options)
      throws IOException;

  /** Plans queries on those sources, and lists each as a catalog. */
  interface Preparer extends Catalogs {
    Prepared prepare(String sql) throws SQLException, IOException;
  }

  /** A query that runs once. */
  interface Prepared extends AutoCloseable {
    ArrowReader execute(BufferAllocator allocator) throws SQLException, IOException;

    void cancel();

    @Override
    void close();
  }
}
