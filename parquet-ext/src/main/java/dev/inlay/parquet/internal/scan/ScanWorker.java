package dev.inlay.parquet.internal.scan;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.internal.filter.FilterTrees;
import dev.inlay.parquet.internal.io.HeapClaim;
import dev.inlay.parquet.internal.io.Interrupts;
import dev.inlay.parquet.internal.read.ChunkFault;
import dev.inlay.parquet.internal.read.Counters.Count;
import dev.inlay.parquet.internal.read.RowGroupCursors;
import dev.inlay.parquet.internal.read.Rows;
import dev.inlay.parquet.internal.read.Workspace;
import java.io.IOException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part in a scan. It takes slices off the queue, prunes each, sifts what is left a
 * window at a time, and decodes the other columns for the survivors.
 *
 * <p>A step changes this state only once it has succeeded. After a fallback it is simply repeated,
 * and so no row is lost or returned twice.
 */
final class ScanWorker implements AutoCloseable {
  private static final long UNPLANNED = -1;

  /** Bounds the list of row numbers, where single rows were asked for. */
  private static final int UNFILTERED_WINDOW = 1 << 20;

  private static final long ROW_WORTH = 64;
  private static final int ROWS_PER_UNIT = 8;

  private final ScanState scan;
  private final TaskQueue queue;
  private final Workspace workspace;
  private final VectorBatch batch;
  private final RowSieve sieve = new RowSieve();
  private TaskQueue.@Nullable Task task;
  private @Nullable RowGroupCursors cursors;
  private int cursorsRowGroup = -1;
  private long plannedVersion = UNPLANNED;
  private boolean fetchedAhead;
  private boolean filtered;

  /** The slice's rows that pruning left. Those before {@link #position} have been sifted. */
  private RowRanges candidates = new RowRanges();

  private long position;

  /** Rows that passed and are still to be returned. */
  private Rows survivors = new Rows();

  private Rows window = new Rows();

  ScanWorker(ScanState scan, TaskQueue queue) {
    this.scan = scan;
    this.queue = queue;
    this.workspace = scan.newWorkspace(scan.counters());
    this.batch = new VectorBatch(scan.request());
  }

  @Nullable Batch next() throws IOException {
    try {
      return advance();
    } catch (OutOfMemoryError e) {
      close();
      throw HeapClaim.exhausted(scan.place(), e);
    } catch (InlayException e) {
      throw scan.file().storage().watch().explain(e);
    }
  }

  private @Nullable Batch advance() throws IOException {
    while (!scan.isStopped()) {
      scan.heap().noteProgress();
      Interrupts.check();
      if (task == null) {
        task = queue.take();
        plannedVersion = UNPLANNED;
      }
      if (task == null) {
        closeCursors();
        break;
      }
      RowGroupCursors current = cursorsFor(task.work());
      try {
        if (step(task, current)) {
          return batch;
        }
      } catch (ChunkFault fault) {
        batch.release();
        current.recover(fault);
        fetchedAhead = false;
      }
    }
    return null;
  }

  /** A thread's slices of one row group ascend, so it keeps its decoders from one to the next. */
  private RowGroupCursors cursorsFor(RowGroupWork work) throws IOException {
    if (cursorsRowGroup != work.ordinal()) {
      closeCursors();
      cursorsRowGroup = work.ordinal();
      fetchedAhead = false;
    }
    // Storage may show itself to be slow only in the middle of a row group.
    if (!fetchedAhead && (work.prefetch != null || scan.file().storage().isSlow())) {
      fetchedAhead = true;
      closeCursors();
      if (scan.file().storage().isSlow()) {
        // What came ahead of a fallback may be the copy that has since been given up.
        queue.fetchAhead(work, scan.counters().get(Count.FALLBACKS) > 0);
      }
      Future<?> prefetch = work.prefetch;
      if (prefetch != null) {
        Interrupts.await(prefetch);
      }
    }
    if (cursors == null) {
      cursors = new RowGroupCursors(work.chunks(), workspace);
    }
    return cursors;
  }

  /** Returns whether it filled the batch. */
  private boolean step(TaskQueue.Task slice, RowGroupCursors current) throws IOException {
    ScanState.VersionedFilter filter = scan.filter();
    if (plannedVersion != filter.version()) {
      plan(slice, filter, current);
    } else if (!survivors.isEmpty()) {
      batch.fill(survivors, current, slice.work().firstRow());
      settleWork();
      scan.heap().noteFilled();
      survivors.dropFirst(batch.rowCount());
      scan.counters().add(Count.ROWS, batch.rowCount());
      return true;
    } else if (!siftWindow(current)) {
      queue.finish(slice);
      task = null;
    }
    return false;
  }

  private void settleWork() throws InlayException {
    // Without a column, no page bears out the rows, of which a footer can claim any number.
    boolean unread = batch.columns().isEmpty() && !filtered;
    long units =
        unread ? batch.rowCount() / ROWS_PER_UNIT : -batch.worth() - ROW_WORTH * batch.rowCount();
    scan.allowance().spend(units, scan.place());
  }

  private void plan(TaskQueue.Task slice, ScanState.VersionedFilter filter, RowGroupCursors current)
      throws IOException {
    RowRanges rows =
        plannedVersion == UNPLANNED
            ? slice.work().slice(slice.slice(), filter.filter())
            : remainingRows();
    Pruner.Plan plan =
        Pruner.prune(filter.filter(), rows, current, scan.counters(), scan.request().pruning());
    candidates = plan.rows();
    position = 0;
    survivors.setRun(0, 0);
    filtered = !FilterTrees.isAll(plan.filter());
    if (filtered && !candidates.isEmpty()) {
      sieve.setFilter(plan.filter());
    }
    plannedVersion = filter.version();
  }

  private RowRanges remainingRows() {
    var passed = new RowRanges();
    if (survivors.isRun()) {
      passed.add(survivors.first(), survivors.end());
    } else {
      for (int i = 0; i < survivors.count(); i++) {
        passed.add(survivors.get(i), survivors.get(i) + 1);
      }
    }
    return passed.union(candidates.intersect(RowRanges.of(position, Long.MAX_VALUE)));
  }

  /** Returns false if the slice has no rows left. */
  private boolean siftWindow(RowGroupCursors current) throws IOException {
    candidates.window(position, filtered ? sieve.window() : UNFILTERED_WINDOW, window);
    if (window.isEmpty()) {
      return false;
    }
    long end = filtered ? sieve.sift(window, current) : window.end();
    scan.counters().add(Count.SKIPPED_BY_FILTER, candidates.count(position, end) - window.count());
    position = end;
    Rows emptied = survivors;
    survivors = window;
    window = emptied;
    return true;
  }

  private void closeCursors() {
    if (cursors != null) {
      batch.release();
      cursors.close();
      cursors = null;
    }
  }

  @Override
  public void close() {
    closeCursors();
    workspace.close();
  }
}
