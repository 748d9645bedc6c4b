package dev.inlay.parquet.internal.scan;

import dev.inlay.parquet.Column;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a scan's description that do not change while it runs.
 *
 * @param rows ascending row numbers, or null for all
 */
public record ScanRequest(
    List<Column> columns,
    BitSet rowGroups,
    long @Nullable [] rows,
    int batchRows,
    Predicate<Column> keepsDictionary,
    Set<Pruning> pruning) {
  /** About the most that a batch takes, unless a single row is larger. */
  static final int BATCH_BYTES = 16 << 20;

  private static final int LEAST_VECTOR_BYTES = 1 << 10;

  int vectorBytes() {
    return Math.max(LEAST_VECTOR_BYTES, BATCH_BYTES / Math.max(2, columns.size()));
  }
}
