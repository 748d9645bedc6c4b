package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One thread's view of batches without some of their rows, and with only their first columns. */
final class KeptRows implements Batch {
  private final List<Column> columns;
  private final ColumnVector[] vectors;
  private final @Nullable VectorBuilder[] builders;
  private int[] rows = {};
  private int count;
  private @Nullable Batch whole;

  KeptRows(List<Column> columns) {
    this.columns = columns;
    this.vectors = new ColumnVector[columns.size()];
    this.builders = new VectorBuilder[columns.size()];
  }

  /** The result may have no rows. */
  Batch show(Batch batch, IntPredicate keeps) {
    whole = batch;
    int size = batch.rowCount();
    if (rows.length < size) {
      rows = new int[size];
    }
    count = 0;
    for (int row = 0; row < size; row++) {
      if (keeps.test(row)) {
        rows[count++] = row;
      }
    }
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = count == size ? batch.column(i) : gather(batch.column(i), i);
    }
    return this;
  }

  private ColumnVector gather(ColumnVector vector, int column) {
    VectorBuilder builder = builders[column];
    // A column may come as codes in one batch, and as values in the next.
    if (builder == null || !builder.type().equals(vector.type())) {
      builder = new VectorBuilder(vector.type());
      builders[column] = builder;
    }
    builder.clear();
    builder.addRows(vector, rows, count);
    return builder.view();
  }

  @Override
  public int rowCount() {
    return count;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public ColumnVector column(int index) {
    return vectors[index];
  }

  @Override
  public @Nullable ColumnVector dictionary(int index) {
    return Objects.requireNonNull(whole).dictionary(index);
  }

  @Override
  public long rowNumber(int row) {
    return Objects.requireNonNull(whole).rowNumber(rows[row]);
  }
}
