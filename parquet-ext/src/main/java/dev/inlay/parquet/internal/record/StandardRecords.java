package dev.inlay.parquet.internal.record;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.RecordCounters;
import dev.inlay.parquet.internal.read.OpenFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The records of a file that may be standard. They come from the scan, which has limits and checks
 * that parquet-java lacks. So where the scan refuses, parquet-java goes on from the same row.
 */
final class StandardRecords<T> implements RecordSource<T> {
  /** A batch's bytes are held up to three times, where parquet-java holds only their page. */
  private static final long MOST_BATCH_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /** Opens the same file with parquet-java. */
  interface Successor<T> {
    RecordSource<T> from(long row) throws IOException;
  }

  private final OpenFile file;
  private final Successor<T> successor;
  private final long rowCount;
  private RecordSource<T> current;

  /** Null once it has been given up, so that its buffers can go. */
  private @Nullable ScanRecords<T> scan;

  private RecordCounters scanned = RecordCounters.NONE;

  StandardRecords(OpenFile file, ScanRecords<T> scan, Successor<T> successor) {
    this.file = file;
    this.scan = scan;
    this.current = scan;
    this.successor = successor;
    this.rowCount = scan.rowCount();
  }

  @Override
  public boolean next() throws IOException {
    if (scan == null) {
      return current.next();
    }
    String reason;
    try {
      boolean more = scan.next();
      if (scan.batchBytes() <= MOST_BATCH_BYTES || !isStandard()) {
        return more;
      }
      reason = file.storage().name() + ": its rows are large for this heap";
    } catch (InlayException e) {
      // Rows that were wrongly ruled out may lie before this one.
      if (e instanceof NewerFormatException || file.hasMisprunedRows() || !isStandard()) {
        throw e;
      }
      reason = e.getMessage();
    } catch (OutOfMemoryError e) {
      scan.abandon();
      if (!isStandard()) {
        throw e;
      }
      reason = file.storage().name() + ": the heap has no room for a batch";
    }
    long row = scan.batchStart();
    LoggerFactory.getLogger("dev.inlay.parquet.hadoop.InlayParquetReader")
        .warn("Reading with parquet-java from row {}: {}", row, reason);
    scan.abandon();
    RecordCounters before = scan.counters();
    current = successor.from(row);
    scanned = before;
    scan = null;
    return current.next();
  }

  /** Put off until it matters, since it may read the start of every chunk. */
  private boolean isStandard() throws IOException {
    return file.layout() == Layout.STANDARD;
  }

  @Override
  public @Nullable T materialize() throws IOException {
    return current.materialize();
  }

  @Override
  public long rowIndex() {
    return current.rowIndex();
  }

  @Override
  public int rowGroupIndex() {
    return current.rowGroupIndex();
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  @Override
  public RecordCounters counters() {
    return scanned.plus(current.counters());
  }

  @Override
  public void close() throws IOException {
    current.close();
  }
}
