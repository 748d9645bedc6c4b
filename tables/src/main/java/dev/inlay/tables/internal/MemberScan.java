package dev.inlay.tables.internal;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchConsumer;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.tables.files.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A scan of one of a table's files, or of one of its row groups, in the table's schema. */
public final class MemberScan implements Closeable {
  static final int WHOLE_FILE = -1;

  private static final int FEWEST_TRIAL_ROWS = 256;
  private static final double DENSE = 0.75;

  private final TableReading owner;
  private final OpenMember member;
  private final int rowGroup;
  private final OpenMember.View view;
  private final LongAdder deleted = new LongAdder();
  private final LongAdder failing = new LongAdder();
  private volatile Scan scan;
  private volatile ScanStats correction;
  private boolean onTrial;
  private @Nullable IOException failure;
  private boolean closed;

  MemberScan(TableReading owner, OpenMember member, int rowGroup) {
    ScanBuilder builder = member.scan(true);
    this.owner = owner;
    this.rowGroup = rowGroup;
    this.scan = (rowGroup == WHOLE_FILE ? builder : builder.rowGroups(rowGroup)).build();
    // Every scan of a file counts the bytes that opening it took.
    this.correction = bytes(rowGroup > 0 ? -scan.stats().bytesRead() : 0);
    this.onTrial = rowGroup != WHOLE_FILE && member.mayDropFilter();
    this.view = member.newView();
    this.member = member.share();
  }

  public @Nullable Batch next() throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      Batch batch = scan.next();
      if (onTrial && batch != null && filterSavesLittle(batch)) {
        batch = restartWithoutFilter();
      }
      onTrial = false;
      for (; batch != null; batch = scan.next()) {
        Batch shown = show(batch, view);
        if (shown.rowCount() > 0) {
          return shown;
        }
      }
      return null;
    } catch (UncheckedIOException fromFilter) {
      throw located(fromFilter);
    }
  }

  /** Picking nearly all rows out of a page takes longer than decoding it whole. */
  private boolean filterSavesLittle(Batch first) {
    int passed = first.rowCount();
    if (passed < FEWEST_TRIAL_ROWS) {
      return false;
    }
    long span = first.rowNumber(passed - 1) - first.rowNumber(0) + 1;
    ScanStats stats = scan.stats();
    boolean nothingPruned =
        stats.rowsSkippedByPageIndex() == 0
            && stats.rowsSkippedByDictionaries() == 0
            && stats.rowsSkippedByStatistics() == 0;
    return nothingPruned && passed < span && passed > DENSE * span;
  }

  private @Nullable Batch restartWithoutFilter() throws IOException {
    long wasted = scan.stats().bytesRead();
    scan.close();
    scan = member.scan(false).rowGroups(rowGroup).build();
    correction = correction.plus(bytes(wasted - scan.stats().bytesRead()));
    return scan.next();
  }

  private static ScanStats bytes(long count) {
    return new ScanStats(0, count, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  void forEach(int threads, BatchConsumer consumer) throws IOException {
    Map<Thread, OpenMember.View> views = new ConcurrentHashMap<>();
    try {
      scan.forEach(
          threads,
          batch -> {
            OpenMember.View own = views.get(Thread.currentThread());
            if (own == null) {
              own = member.newView();
              views.put(Thread.currentThread(), own);
            }
            Batch shown = show(batch, own);
            if (shown.rowCount() > 0) {
              consumer.accept(shown);
            }
          });
    } catch (UncheckedIOException fromFilter) {
      throw located(fromFilter);
    }
  }

  private Batch show(Batch batch, OpenMember.View into) throws IOException {
    try {
      Batch live = into.live(batch);
      Batch shown = into.show(live);
      deleted.add(batch.rowCount() - live.rowCount());
      failing.add(live.rowCount() - shown.rowCount());
      return shown;
    } catch (InlayException unfit) {
      failure = unfit;
      throw unfit.at(location().toString());
    } catch (IOException unreadDeletes) {
      failure = unreadDeletes;
      throw unreadDeletes;
    }
  }

  /** A filter's test of a widened value can throw no checked exception. */
  private InlayException located(UncheckedIOException thrown) {
    if (!(thrown.getCause() instanceof InlayException unfit)) {
      throw thrown;
    }
    failure = unfit;
    return unfit.at(location().toString());
  }

  public Location location() {
    return member.location();
  }

  public InlayFile file() {
    return member.file();
  }

  public int rowGroup() {
    return rowGroup;
  }

  public @Nullable Column fileColumn(int index) {
    return member.fileColumn(index);
  }

  public ScanStats stats() {
    long failed = failing.sum();
    var dropped = new ScanStats(-failed - deleted.sum(), 0, 0, 0, 0, 0, 0, 0, 0, failed);
    return scan.stats().plus(correction).plus(dropped);
  }

  long rowsDeleted() {
    return deleted.sum();
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      try (member) {
        scan.close();
        owner.finished(this);
      }
    }
  }
}
