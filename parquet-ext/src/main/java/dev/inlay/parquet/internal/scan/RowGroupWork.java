package dev.inlay.parquet.internal.scan;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.internal.filter.FilterTrees;
import dev.inlay.parquet.internal.io.BlockCache;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.PageLocations;
import dev.inlay.parquet.internal.read.RowGroupChunks;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One row group of a scan, shared by the threads that read its slices. */
final class RowGroupWork {
  private final ScanState scan;
  private final int ordinal;
  private final long rowCount;
  private final BlockCache cache;
  private final RowGroupChunks chunks;
  private final RowRanges wanted;
  private long @Nullable [] sliceStarts;

  // These belong to the task queue, and are guarded by it.
  int slices = 1;
  int slicesTaken;
  int slicesDone;
  long reservedBytes;
  volatile @Nullable Future<?> prefetch;

  RowGroupWork(ScanState scan, int ordinal) {
    this.scan = scan;
    this.ordinal = ordinal;
    this.rowCount = scan.file().rowGroup(ordinal).num_rows;
    this.cache = new BlockCache(scan.source());
    this.chunks =
        new RowGroupChunks(scan.file(), cache, ordinal, scan.counters(), scan.failedModules());
    long[] numbers = scan.request().rows();
    this.wanted =
        numbers == null ? RowRanges.of(0, rowCount) : rangesOf(numbers, firstRow(), rowCount);
  }

  private static RowRanges rangesOf(long[] numbers, long first, long count) {
    var ranges = new RowRanges();
    int found = Arrays.binarySearch(numbers, first);
    for (int at = found < 0 ? -found - 1 : found;
        at < numbers.length && numbers[at] < first + count;
        at++) {
      ranges.add(numbers[at] - first, numbers[at] - first + 1);
    }
    return ranges;
  }

  int ordinal() {
    return ordinal;
  }

  long firstRow() {
    return scan.file().firstRow(ordinal);
  }

  BlockCache cache() {
    return cache;
  }

  RowGroupChunks chunks() {
    return chunks;
  }

  /** The rows that were asked for, before any filter. */
  RowRanges wanted() {
    return wanted;
  }

  /** The wanted rows of one slice. The first thread to ask decides where all slices start. */
  synchronized RowRanges slice(int slice, RowFilter filter) throws IOException {
    if (slices == 1) {
      return wanted;
    }
    if (sliceStarts == null) {
      sliceStarts = cut(filter);
    }
    return wanted.intersect(RowRanges.of(sliceStarts[slice], sliceStarts[slice + 1]));
  }

  /** Cuts between pages of the largest chunk. With no offset index, the first slice gets it all. */
  private long[] cut(RowFilter filter) throws IOException {
    Chunk largest = null;
    RowFilter left = Pruner.byStatistics(filter, chunks, scan.request().pruning());
    if (!FilterTrees.isNone(left)) {
      for (Column column : scan.columnsRead(left)) {
        Chunk chunk = chunks.get(column);
        if (largest == null || chunk.extent().length() > largest.extent().length()) {
          largest = chunk;
        }
      }
    }
    PageLocations pages = largest == null ? null : largest.locations();
    long[] starts = new long[slices + 1];
    for (int slice = 1; slice <= slices; slice++) {
      starts[slice] =
          pages == null ? rowCount : pages.firstRow((int) ((long) pages.count() * slice / slices));
    }
    return starts;
  }
}
