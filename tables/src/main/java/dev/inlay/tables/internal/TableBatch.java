package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One thread's view of a file's batches in the table's schema. */
final class TableBatch implements Batch {
  private final List<Column> columns;
  private final List<Feed> feeds;
  private final LongUnaryOperator numbering;
  private final ColumnVector[] vectors;
  private final @Nullable VectorBuilder[] builders;
  private @Nullable Batch stored;

  /**
   * How a file gives one column: as a constant row, or from a column of its own batches.
   *
   * @param conversion null if that column needs none
   */
  record Feed(
      @Nullable ColumnVector constant, int position, LeafSource.@Nullable Derived conversion) {}

  /** The numbering gives the table's row for a position in the file. */
  TableBatch(List<Column> columns, List<Feed> feeds, LongUnaryOperator numbering) {
    this.columns = columns;
    this.feeds = feeds;
    this.numbering = numbering;
    this.vectors = new ColumnVector[columns.size()];
    this.builders = new VectorBuilder[columns.size()];
  }

  Batch show(Batch batch) throws InlayException {
    stored = batch;
    for (int i = 0; i < vectors.length; i++) {
      Feed feed = feeds.get(i);
      if (feed.constant() != null) {
        vectors[i] = repeat(feed.constant(), batch.rowCount(), builder(i));
      } else if (feed.conversion() != null) {
        vectors[i] = feed.conversion().convert(batch.column(feed.position()), builder(i));
      } else {
        vectors[i] = batch.column(feed.position());
      }
    }
    return this;
  }

  private VectorBuilder builder(int column) {
    VectorBuilder builder = builders[column];
    if (builder == null) {
      builder = new VectorBuilder(columns.get(column).type());
      builders[column] = builder;
    }
    return builder;
  }

  /** The copies are kept from batch to batch. */
  private static ColumnVector repeat(ColumnVector row, int rows, VectorBuilder copies) {
    if (copies.size() == 0) {
      copies.addAll(row);
    }
    while (copies.size() < rows) {
      copies.addSlots(copies.view(), 0, Math.min(copies.size(), rows - copies.size()));
    }
    ColumnVector all = copies.view();
    return ColumnVector.wrap(
        row.type(),
        rows,
        rows,
        row.nullCount() * rows,
        all.repetitionLevels(),
        all.definitionLevels(),
        all.data(),
        all.dataOffset(),
        all.offsets());
  }

  @Override
  public int rowCount() {
    return Objects.requireNonNull(stored).rowCount();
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
    Feed feed = feeds.get(index);
    return feed.constant() != null
        ? null
        : Objects.requireNonNull(stored).dictionary(feed.position());
  }

  @Override
  public long rowNumber(int row) {
    return numbering.applyAsLong(Objects.requireNonNull(stored).rowNumber(row));
  }
}
