package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.vector.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.OutputFile;

/**
 * Cuts a stream of rows into row groups, and encodes their columns in parallel. Every decision is
 * made on the caller's thread while no task runs, so the thread count cannot change the file.
 */
public final class RowGroupWriter implements Closeable {
  /** Rows wait until they make this much work for the encoders. */
  static final int ENCODE_THRESHOLD = 1 << 20;

  private static final long DEFAULT_ROW_GROUP_BYTES = 128 << 20;

  /** What all columns together may hold back for training. */
  private static final int TRAINING_BUDGET = 64 << 20;

  /** The most plain bytes between two checks of the row group's size. */
  private static final int LARGEST_STEP = 8 << 20;

  private final Layout layout;
  private final long rowLimit;
  private final long byteLimit;
  private final long encodeThreshold;
  private final List<BufferedColumn> columns = new ArrayList<>();
  private final PageSpool spool = new PageSpool();
  private final WriterPool workers;
  private final FileAssembler file;
  private final RowGroupQueue queue;
  private int rowGroup;
  private long rows;

  /** Checks the options against the schema before it creates the file. */
  public RowGroupWriter(OutputFile output, Schema schema, WriteOptions options) throws IOException {
    layout = options.layout();
    rowLimit = options.rowGroupRows().orElse(Long.MAX_VALUE);
    byteLimit = options.rowGroupBytes().orElse(DEFAULT_ROW_GROUP_BYTES);
    // A caller that spares little memory for training has as little for waiting rows.
    int spared = Math.max(64 << 10, options.trainingBytes().orElse(ENCODE_THRESHOLD));
    encodeThreshold = Math.min(Math.min(ENCODE_THRESHOLD, spared), byteLimit / 8);
    for (ColumnPlan plan : ColumnPlan.of(schema, options)) {
      columns.add(
          new BufferedColumn(
              plan, spool, layout, TRAINING_BUDGET / schema.columns().size(), rowLimit));
    }
    workers = new WriterPool(options.threads());
    file = new FileAssembler(output, layout);
    queue = new RowGroupQueue(file, options, workers, 0);
  }

  /**
   * Gives columns the dictionaries of the rows to come, and keeps the vectors. An open row group
   * adds them to its own, or ends here if that could not keep their order.
   */
  public void declare(Map<Column, ColumnVector> dictionaries) throws IOException {
    for (Map.Entry<Column, ColumnVector> entry : dictionaries.entrySet()) {
      if (rows > 0 && !columns.get(entry.getKey().index()).canDeclare(entry.getValue())) {
        endRowGroup();
      }
    }
    dictionaries.forEach((column, entries) -> columns.get(column.index()).declare(entries));
  }

  /** Takes one vector for each column, all of the same rows, and keeps no reference to them. */
  public void write(List<ColumnVector> vectors) throws IOException {
    int rowCount = vectors.get(0).rowCount();
    long bytes = 0;
    for (ColumnVector vector : vectors) {
      bytes += vector.byteSize(0, vector.size());
    }
    long stepBytes = Math.min(LARGEST_STEP, byteLimit / 8);
    long stepRows = Math.max(1, stepBytes * rowCount / Math.max(1, bytes));
    int[] slots = new int[vectors.size()];
    for (int row = 0; row < rowCount; ) {
      workers.checkRunning();
      int count = (int) Math.min(Math.min(rowCount - row, stepRows), rowLimit - rows);
      for (int i = 0; i < slots.length; i++) {
        ColumnVector vector = vectors.get(i);
        int end = row + count == rowCount ? vector.size() : vector.skipRows(slots[i], count);
        columns.get(i).add(Vectors.slice(vector, slots[i], end, count));
        slots[i] = end;
      }
      row += count;
      rows += count;
      encodeIfWorthwhile();
      if (rows == rowLimit || isFull()) {
        endRowGroup();
      }
    }
  }

  private void encodeIfWorthwhile() throws IOException {
    List<BufferedColumn> ready = columns.stream().filter(BufferedColumn::isWorthEncoding).toList();
    if (ready.stream().mapToLong(BufferedColumn::waitingBytes).sum() >= encodeThreshold) {
      for (WriterPool.Pending<ColumnEncoder> task : submit(ready, BufferedColumn::encode)) {
        task.await();
      }
    }
  }

  private boolean isFull() {
    long standard = 0;
    long embedded = 0;
    for (BufferedColumn column : columns) {
      standard += column.waitingBytes() + column.standardBytes();
      embedded += column.embeddedBytes();
    }
    if (layout != Layout.DUAL) {
      return standard + embedded >= byteLimit;
    }
    // The second test only guards the heap, against an embedded copy far larger than the other.
    return standard >= byteLimit || embedded / 2 >= Math.max(byteLimit, DEFAULT_ROW_GROUP_BYTES);
  }

  /** Makes the rows so far a row group, if there are any. */
  public void endRowGroup() throws IOException {
    endRowGroup(false);
  }

  private void endRowGroup(boolean last) throws IOException {
    if (rows == 0) {
      return;
    }
    for (WriterPool.Pending<EncodedColumn> task :
        submit(columns, column -> column.finish(rowGroup))) {
      queue.add(task.await());
    }
    queue.endRowGroup(rows, last, written -> {});
    if (queue.isEmpty()) {
      spool.clear();
    }
    rowGroup++;
    rows = 0;
  }

  private interface Step<T> {
    T run(BufferedColumn column) throws IOException;
  }

  /** Starts the largest columns first, and returns the tasks in the given order. */
  private <T> List<WriterPool.Pending<T>> submit(List<BufferedColumn> chosen, Step<T> step) {
    var largestFirst = new ArrayList<>(chosen);
    largestFirst.sort(
        Comparator.comparingLong(column -> -column.waitingBytes() - column.embeddedBytes()));
    Map<BufferedColumn, WriterPool.Pending<T>> tasks = new HashMap<>();
    for (BufferedColumn column : largestFirst) {
      tasks.put(
          column,
          workers.submit(
              () -> {
                long bytes = column.waitingBytes();
                try (var unused = WorkingMemory.reserve(bytes, bytes)) {
                  return step.run(column);
                } catch (InlayException e) {
                  throw e.at("row group " + rowGroup + ", column " + column.plan().column());
                }
              }));
    }
    return chosen.stream().map(tasks::get).toList();
  }

  /** The bytes written, plus an estimate for the open row group. */
  public long dataSize() throws IOException {
    long size = file.position();
    long undecided = 0;
    for (BufferedColumn column : columns) {
      long standard = column.standardBytes();
      // Rows held back for training count in full, but will not take more than their other copy.
      long embedded =
          standard > 0 ? Math.min(standard, column.embeddedBytes()) : column.embeddedBytes();
      size += column.waitingBytes() + standard + embedded;
      undecided += column.plan().competes() ? standard : 0;
    }
    return size + queue.expectedBytes(undecided);
  }

  /** What the open row group holds, in all its copies. */
  public long bufferedBytes() {
    long size = 0;
    for (BufferedColumn column : columns) {
      size += column.waitingBytes() + column.standardBytes() + column.embeddedBytes();
    }
    return size;
  }

  /** Writes all row groups, and returns them. No rows may follow. */
  public List<RowGroup> endRows() throws IOException {
    endRowGroup(true);
    queue.finish();
    return file.rowGroups();
  }

  /** Writes the last row group and the footer, and closes the file. */
  public void finish(Footer footer) throws IOException {
    endRows();
    file.finish(footer);
  }

  @Override
  public void close() throws IOException {
    workers.close();
    // An interrupt ends the wait above, and tasks may then still be using their columns.
    if (!Thread.currentThread().isInterrupted()) {
      columns.forEach(BufferedColumn::close);
    }
    try (spool;
        queue) {
      file.close();
    }
  }
}
