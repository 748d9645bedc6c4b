package dev.inlay.parquet.internal.scan;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.internal.read.OpenFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a scan's row groups in file order. For several threads it cuts them into slices, which
 * shrink towards the end so that all threads finish together.
 */
final class TaskQueue implements AutoCloseable {
  private static final int SLICES_PER_THREAD = 8;
  private static final int SMALLEST_SLICE_BYTES = 16 << 10;
  private static final int ROW_GROUPS_AHEAD = 8;

  /** One slice of a row group. */
  record Task(RowGroupWork work, int slice) {}

  private final ScanState scan;
  private final OpenFile file;
  private final BitSet unopened;
  private final Deque<RowGroupWork> waiting = new ArrayDeque<>();
  private long rowsLeft;
  private @Nullable Prefetcher prefetcher;

  TaskQueue(ScanState scan) {
    this.scan = scan;
    this.file = scan.file();
    this.unopened = (BitSet) scan.request().rowGroups().clone();
    for (int at = unopened.nextSetBit(0); at >= 0; at = unopened.nextSetBit(at + 1)) {
      rowsLeft += file.rowGroup(at).num_rows;
    }
  }

  synchronized @Nullable Task take() throws IOException {
    if (scan.isStopped() || (waiting.isEmpty() && !openNext())) {
      return null;
    }
    RowGroupWork work = waiting.getFirst();
    if (work.slicesTaken == 0) {
      work.slices = slicesOf(file.rowGroup(work.ordinal()));
      rowsLeft -= file.rowGroup(work.ordinal()).num_rows;
    }
    var task = new Task(work, work.slicesTaken++);
    if (work.slicesTaken == work.slices) {
      waiting.removeFirst();
    }
    return task;
  }

  synchronized void finish(Task task) {
    RowGroupWork work = task.work();
    if (++work.slicesDone == work.slices && prefetcher != null) {
      prefetcher.release(work);
    }
  }

  private boolean openNext() {
    for (int at = unopened.nextSetBit(0); at >= 0; at = unopened.nextSetBit(at + 1)) {
      unopened.clear(at);
      var work = new RowGroupWork(scan, at);
      if (!work.wanted().isEmpty()) {
        return waiting.add(work);
      }
      rowsLeft -= file.rowGroup(at).num_rows;
    }
    return false;
  }

  /** Starts fetching the row group that a thread is reading, and as many after it as fit. */
  synchronized void fetchAhead(RowGroupWork current, boolean planAgain) throws IOException {
    if (scan.isStopped()) {
      return;
    }
    if (prefetcher == null) {
      prefetcher = new Prefetcher(scan);
    }
    if (planAgain) {
      prefetcher.forget(current);
    }
    prefetcher.start(current, true);
    while (waiting.size() < ROW_GROUPS_AHEAD && openNext()) {}
    for (RowGroupWork work : waiting) {
      if (!prefetcher.start(work, false)) {
        return;
      }
    }
  }

  private int slicesOf(RowGroup group) {
    int threads = scan.threads();
    if (threads == 1) {
      return 1;
    }
    long bytes = 0;
    for (Column column : scan.columnsRead(scan.filter().filter())) {
      bytes += group.columns.get(column.index()).meta_data.total_uncompressed_size;
    }
    double share = (double) group.num_rows / rowsLeft * threads * SLICES_PER_THREAD;
    return (int) Math.max(1, Math.min(Math.round(share), bytes / SMALLEST_SLICE_BYTES));
  }

  @Override
  public synchronized void close() {
    waiting.clear();
    if (prefetcher != null) {
      prefetcher.close();
    }
  }
}
