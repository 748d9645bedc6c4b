package dev.inlay.parquet;

import dev.inlay.pages.ColumnVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One or more rows of one row group, as a vector per column. The batch and its vectors are valid
 * until the next batch is asked for, or until {@link BatchConsumer#accept} returns.
 */
public interface Batch {
  int rowCount();

  /** The scan's columns, in the order in which they were asked for. */
  List<Column> columns();

  /** The values of {@code columns().get(index)}, or their codes if it has a {@link #dictionary}. */
  ColumnVector column(int index);

  /**
   * What a column's INT32 codes stand for, or null if it holds values. Only a scan built with
   * {@link ScanBuilder#keepDictionaries} has any. A dictionary stays valid after its batch, and is
   * the same object in the following batches of its chunk on the same thread.
   */
  @Nullable ColumnVector dictionary(int index);

  /** The position in the file, from 0, of one of this batch's rows. */
  long rowNumber(int row);
}
