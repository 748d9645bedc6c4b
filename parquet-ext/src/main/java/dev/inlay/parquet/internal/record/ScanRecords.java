package dev.inlay.parquet.internal.record;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.hadoop.RecordCounters;
import dev.inlay.parquet.internal.filter.PredicateTranslator;
import dev.inlay.parquet.internal.read.OpenFile;
import dev.inlay.parquet.internal.scan.RunningScan;
import dev.inlay.parquet.internal.scan.ScanRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.apache.parquet.filter.RecordFilter;
import org.apache.parquet.filter.UnboundRecordFilter;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.io.api.RecordMaterializer.RecordMaterializationException;
import org.jspecify.annotations.Nullable;

/** The records of a file, assembled from the batches of a scan. */
final class ScanRecords<T> implements RecordSource<T> {
  /** Assembly visits every column for each row, so a whole batch should stay in the CPU's cache. */
  private static final int BATCH_VALUES = 32 << 10;

  private static final int LEAST_BATCH_ROWS = 256;
  private static final int MOST_BATCH_ROWS = 4096;

  private final OpenFile file;
  private final RecordMaterializer<T> materializer;
  private final RecordAssembler assembler;
  private final @Nullable UnboundRecordFilter unboundFilter;
  private final RunningScan scan;
  private final long rowCount;

  private @Nullable Batch batch;
  private int batchRows;
  private int nextRow;
  private @Nullable RecordFilter filter;
  private int rowGroupIndex = -1;

  /** The file's row groups that start at or before the current batch, and the rows in them. */
  private int rowGroupsPassed;

  private long rowsPassed;

  private long batchBytes;
  private long batchStart;

  /** Closing this closes {@code file}. */
  ScanRecords(OpenFile file, RecordProjection<T> projection, RowSelection<T> selection)
      throws IOException {
    this.file = file;
    int[] rowGroups = selection.rowGroups();
    this.materializer = selection.materializer();
    this.assembler =
        new RecordAssembler(projection.columns(), file.schema(), materializer.getRootConverter());
    this.unboundFilter = selection.unboundFilter();
    this.rowCount =
        Arrays.stream(rowGroups).mapToLong(ordinal -> file.rowGroup(ordinal).num_rows).sum();
    var chosen = new BitSet();
    Arrays.stream(rowGroups).forEach(chosen::set);
    var request =
        new ScanRequest(
            assembler.columns(),
            chosen,
            null,
            batchRowsFor(assembler.columns().size()),
            Set.copyOf(assembler.dictionaryColumns())::contains,
            selection.pruning());
    FilterPredicate predicate = selection.scanPredicate();
    this.scan =
        new RunningScan(
            file,
            request,
            predicate == null
                ? RowFilter.all()
                : PredicateTranslator.translate(predicate, file.schema()));
  }

  @Override
  public boolean next() throws IOException {
    while (nextRow == batchRows) {
      if (!nextBatch()) {
        return false;
      }
    }
    nextRow++;
    return true;
  }

  @Override
  public @Nullable T materialize() throws IOException {
    if (filter != null && !filter.isMatch()) {
      assembler.skip();
      return null;
    }
    try {
      assembler.read();
    } catch (RecordMaterializationException e) {
      // The caller may go on, and only some columns have passed this row.
      assembler.moveToRow(nextRow);
      materializer.skipCurrentRecord();
      throw e;
    }
    T record = materializer.getCurrentRecord();
    if (record == null) {
      materializer.skipCurrentRecord();
    }
    return record;
  }

  @Override
  public long rowIndex() {
    return batch == null || nextRow == 0 ? -1 : batch.rowNumber(nextRow - 1);
  }

  @Override
  public int rowGroupIndex() {
    return rowGroupIndex;
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  @Override
  public RecordCounters counters() {
    ScanStats stats = scan.stats();
    return new RecordCounters(stats.sandboxPages(), stats.fallbacks(), stats.standardPages(), 0);
  }

  /** The row after the last of the batches before the current one, or the one that failed. */
  long batchStart() {
    return batchStart;
  }

  long batchBytes() {
    return batchBytes;
  }

  /** Ends the scan, and leaves the file open. */
  void abandon() {
    scan.close();
  }

  @Override
  public void close() throws IOException {
    abandon();
    file.storage().close();
  }

  private static int batchRowsFor(int columns) {
    int rows = Integer.highestOneBit(BATCH_VALUES / Math.max(1, columns));
    return Math.max(LEAST_BATCH_ROWS, Math.min(MOST_BATCH_ROWS, rows));
  }

  private boolean nextBatch() throws IOException {
    if (batchRows > 0) {
      batchStart = rowIndex() + 1;
    }
    Batch next = scan.next();
    batch = next;
    batchBytes = 0;
    batchRows = next == null ? 0 : next.rowCount();
    nextRow = 0;
    if (next != null && batchRows > 0) {
      for (int column = 0; column < next.columns().size(); column++) {
        batchBytes += next.column(column).byteSize(0, next.column(column).size());
      }
      assembler.load(next);
      if (next.rowNumber(0) >= rowsPassed) {
        enterRowGroup(next.rowNumber(0));
      }
    }
    return next != null;
  }

  private void enterRowGroup(long row) {
    while (row >= rowsPassed) {
      rowsPassed += file.rowGroup(rowGroupsPassed++).num_rows;
    }
    rowGroupIndex++;
    // The stock reader binds afresh for each row group, which restarts a filter that counts rows.
    filter = unboundFilter == null ? null : unboundFilter.bind(assembler.columnReaders());
  }
}
