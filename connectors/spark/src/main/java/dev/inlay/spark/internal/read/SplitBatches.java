package dev.inlay.spark.internal.read;

import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** What one split yields. A batch is valid until the next is asked for. */
@FunctionalInterface
public interface SplitBatches extends Closeable {
  /** Null at the end. */
  @Nullable ColumnarBatch next() throws IOException;

  @Override
  default void close() throws IOException {}
}
