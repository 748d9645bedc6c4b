package dev.inlay.tables;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.BatchConsumer;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.ScanStats;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.internal.MemberScan;
import dev.inlay.tables.internal.TableReading;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a table, whose batches are in the table's schema and number their rows through all
 * files. Either one thread drives it with {@link #next} and {@link #forEach}, or any number share
 * it through {@link #nextRowGroup}. After a failure every further read fails too.
 */
public final class TableScan implements Closeable {
  private final List<Column> columns;
  private final TableReading reading;

  TableScan(List<Column> columns, TableReading reading) {
    this.columns = columns;
    this.reading = reading;
  }

  /** The columns of every batch. */
  public List<Column> columns() {
    return columns;
  }

  /** The next rows in the order of the files, or null after the last. */
  public @Nullable Batch next() throws IOException {
    return reading.next();
  }

  /** The file of the batch that {@link #next} last returned. */
  public @Nullable Location location() {
    return reading.location();
  }

  /** Hands all remaining batches to the consumer, in any order, on up to this many threads. */
  public void forEach(int threads, BatchConsumer consumer) throws IOException {
    if (threads < 1) {
      throw new IllegalArgumentException("a scan needs at least one thread, not " + threads);
    }
    reading.forEach(threads, consumer);
  }

  /**
   * For an engine with threads of its own: the next row group in order, or null after the last. A
   * file is opened for its first row group, and closed with the last one in use.
   */
  public @Nullable RowGroupScan nextRowGroup() throws IOException {
    MemberScan scan = reading.nextRowGroup();
    return scan == null ? null : new RowGroupScan(scan);
  }

  /** The counts so far, over all files. Still works once the scan is closed. */
  public ScanStats stats() {
    return reading.stats();
  }

  /** How many files the scan has opened. */
  public int filesRead() {
    return reading.filesRead();
  }

  /** The rows of the files that the filter ruled out before they were opened. */
  public long rowsInSkippedFiles() {
    return reading.rowsInSkippedFiles();
  }

  /** The rows that were decoded, and then left out because a snapshot has them deleted. */
  public long rowsDeleted() {
    return reading.rowsDeleted();
  }

  /** Row groups that have been handed out stay usable until they are closed. */
  @Override
  public void close() throws IOException {
    reading.close();
  }
}
