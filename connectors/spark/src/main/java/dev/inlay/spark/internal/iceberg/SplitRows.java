package dev.inlay.spark.internal.iceberg;

import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * The rows of a split, which Iceberg asks for when a query has nested columns. They are copied out
 * of their batches, since Iceberg writes to them and may look ahead while it holds one.
 */
final class SplitRows implements CloseableIterator<InternalRow> {
  private final SplitReader batches;
  private final UnsafeProjection copier;
  private final boolean reusesRow;
  private Iterator<InternalRow> rows = Collections.emptyIterator();

  SplitRows(SplitReader batches, boolean reusesRow) {
    this.batches = batches;
    this.copier = UnsafeProjection.create(batches.schema().asNullable());
    this.reusesRow = reusesRow;
  }

  @Override
  public boolean hasNext() {
    while (!rows.hasNext() && batches.hasNext()) {
      rows = batches.next().rowIterator();
    }
    return rows.hasNext();
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    UnsafeRow row = copier.apply(rows.next());
    return reusesRow ? row : row.copy();
  }

  @Override
  public void close() throws IOException {
    rows = Collections.emptyIterator();
    batches.close();
  }
}
