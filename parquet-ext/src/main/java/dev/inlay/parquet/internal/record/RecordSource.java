package dev.inlay.parquet.internal.record;

import dev.inlay.parquet.hadoop.RecordCounters;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one file that pruning has left, in order. */
interface RecordSource<T> extends Closeable {
  /** Moves to the next row; false after the last. */
  boolean next() throws IOException;

  /** Builds the current row's record, once. Null if a filter or the materializer drops it. */
  @Nullable T materialize() throws IOException;

  /** The current row's number in its file, or -1 before the first. */
  long rowIndex();

  /** How many row groups were read before the current one, or -1 before the first. */
  int rowGroupIndex();

  /** The most rows that {@link #next} will give. */
  long rowCount();

  RecordCounters counters();
}
