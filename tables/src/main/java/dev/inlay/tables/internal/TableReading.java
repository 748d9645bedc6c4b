package dev.inlay.tables.internal;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchConsumer;
import dev.inlay.parquet.ScanStats;
import dev.inlay.tables.files.Location;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a table. It opens files in order as they are needed, and none that it can skip. */
public final class TableReading implements Closeable {
  /** Files with fewer rows than this take a thread each; larger ones take all threads in turn. */
  private static final long SMALL_FILE_ROWS = 50_000;

  private final Inventory table;
  private final TableRequest request;
  private final FileFilters filters;
  private final Counts counts = new Counts();
  private final int fileCount;
  private Inventory.@Nullable Plan plan;
  private int nextFile;
  private int nextRowGroup;
  private @Nullable OpenMember shared;
  private @Nullable MemberScan current;
  private @Nullable Throwable failure;

  /** Has a lock of its own, so that nobody waits for a file to open just to count. */
  private static final class Counts {
    final Set<MemberScan> running = new HashSet<>();
    ScanStats finished = ScanStats.NONE;
    int filesRead;
    long rowsSkipped;
    long rowsDeleted;
  }

  public TableReading(Inventory table, TableRequest request) {
    this.table = table;
    this.request = request;
    this.fileCount = table.locations().size();
    this.filters = new FileFilters(table, request.filter());
  }

  public @Nullable Batch next() throws IOException {
    Workers.rethrow(failure);
    try {
      while (true) {
        Batch batch = current == null ? null : current.next();
        if (batch != null) {
          return batch;
        }
        closeCurrent();
        if (nextFile == fileCount) {
          return null;
        }
        current = scanWhole(nextFile++);
      }
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  public void forEach(int threads, BatchConsumer consumer) throws IOException {
    Workers.rethrow(failure);
    try {
      if (current != null) {
        current.forEach(threads, consumer);
        closeCurrent();
      }
      List<Integer> small = new ArrayList<>();
      while (nextFile < fileCount) {
        int index = nextFile++;
        if (fileCount > 1 && table.storedRows(index) < SMALL_FILE_ROWS) {
          small.add(index);
        } else {
          drain(index, threads, consumer);
        }
      }
      if (!small.isEmpty()) {
        int each = Math.max(1, threads / small.size());
        Workers.run(threads, small.size(), task -> drain(small.get(task), each, consumer));
      }
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private void drain(int index, int threads, BatchConsumer consumer) throws IOException {
    try (MemberScan scan = scanWhole(index)) {
      if (scan != null) {
        scan.forEach(threads, consumer);
      }
    }
  }

  public synchronized @Nullable MemberScan nextRowGroup() throws IOException {
    Workers.rethrow(failure);
    try {
      while (shared == null || nextRowGroup == shared.file().rowGroupCount()) {
        closeShared();
        if (nextFile == fileCount) {
          return null;
        }
        shared = open(nextFile++);
        nextRowGroup = 0;
      }
      return start(shared, nextRowGroup++);
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private @Nullable MemberScan scanWhole(int index) throws IOException {
    try (OpenMember member = open(index)) {
      return member == null ? null : start(member, MemberScan.WHOLE_FILE);
    }
  }

  private MemberScan start(OpenMember member, int rowGroup) {
    var scan = new MemberScan(this, member, rowGroup);
    synchronized (counts) {
      counts.running.add(scan);
    }
    return scan;
  }

  /** Null if none of the file's rows can be wanted. */
  private @Nullable OpenMember open(int index) throws IOException {
    long[] rows = rowsIn(index);
    if (rows != null && rows.length == 0) {
      return null;
    }
    boolean skipped = !plan().mayMatch(index);
    synchronized (counts) {
      counts.filesRead += skipped ? 0 : 1;
      counts.rowsSkipped += !skipped ? 0 : rows == null ? table.storedRows(index) : rows.length;
    }
    return skipped ? null : OpenMember.open(table, index, request, filters, rows);
  }

  private Inventory.Plan plan() throws IOException {
    synchronized (filters) {
      if (plan == null) {
        plan = table.plan(filters);
      }
      return plan;
    }
  }

  private long @Nullable [] rowsIn(int index) {
    long[] all = request.rows();
    if (all == null) {
      return null;
    }
    long first = table.firstRow(index);
    long[] rows =
        Arrays.copyOfRange(all, before(all, first), before(all, table.firstRow(index + 1)));
    for (int i = 0; i < rows.length; i++) {
      rows[i] -= first;
    }
    return rows;
  }

  private static int before(long[] rows, long row) {
    int found = Arrays.binarySearch(rows, row);
    return found >= 0 ? found : -found - 1;
  }

  void finished(MemberScan scan) {
    synchronized (counts) {
      counts.running.remove(scan);
      counts.rowsDeleted += scan.rowsDeleted();
      counts.finished = counts.finished.plus(scan.stats());
    }
  }

  public @Nullable Location location() {
    return current == null ? null : current.location();
  }

  public ScanStats stats() {
    synchronized (counts) {
      ScanStats total = counts.finished;
      for (MemberScan scan : counts.running) {
        total = total.plus(scan.stats());
      }
      return total;
    }
  }

  public int filesRead() {
    synchronized (counts) {
      return counts.filesRead;
    }
  }

  public long rowsInSkippedFiles() {
    synchronized (counts) {
      return counts.rowsSkipped;
    }
  }

  public long rowsDeleted() {
    synchronized (counts) {
      return counts.rowsDeleted + counts.running.stream().mapToLong(MemberScan::rowsDeleted).sum();
    }
  }

  private void closeCurrent() throws IOException {
    MemberScan last = current;
    current = null;
    if (last != null) {
      last.close();
    }
  }

  private void closeShared() throws IOException {
    OpenMember last = shared;
    shared = null;
    if (last != null) {
      last.close();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    failure = new IllegalStateException("the scan is closed");
    try {
      closeCurrent();
    } finally {
      closeShared();
    }
  }
}
