package dev.inlay.spark.internal.read;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.math.Ordering;

/**
 * A file's one row of {@link FileAggregate}s. {@link InlayFile} knows which statistics to trust.
 */
final class AggregateRow implements SplitBatches {
  private final InlayFile file;
  private final ReadSettings settings;
  private final ScanCounters counters;
  private final StructType columns;
  private final List<ColumnVector> partition;
  private boolean done;

  AggregateRow(
      InlayFile file,
      ReadSettings settings,
      ScanCounters counters,
      StructType columns,
      List<ColumnVector> partition) {
    this.file = file;
    this.settings = settings;
    this.counters = counters;
    this.columns = columns;
    this.partition = partition;
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    if (done) {
      return null;
    }
    done = true;
    try (Scan opening = file.scan().rowGroups().build()) {
      counters.add(ScanStats.NONE, opening.stats());
    }
    List<ColumnVector> vectors = new ArrayList<>();
    for (StructField column : columns.fields()) {
      Object value = compute(FileAggregate.function(column), FileAggregate.arguments(column));
      vectors.add(ComputedValues.objects(column.dataType(), 1, row -> value));
    }
    vectors.addAll(partition);
    return new ColumnarBatch(vectors.toArray(ColumnVector[]::new), 1);
  }

  private @Nullable Object compute(FileAggregate function, StructType arguments)
      throws IOException {
    if (arguments.isEmpty()) {
      return file.rowCount();
    }
    StructField field = arguments.fields()[0];
    var projection = new FileProjection(file, arguments, settings);
    BoundLeaf leaf = projection.binder().leaf(QuotingUtils.quoteIfNeeded(field.name()));
    if (leaf != null && function == FileAggregate.COUNT) {
      return file.count(leaf.column());
    } else if (leaf == null || !leaf.sortsAsStored()) {
      return scan(function, projection, field.dataType());
    }
    var stored = function == FileAggregate.MIN ? file.min(leaf.column()) : file.max(leaf.column());
    return stored == null ? null : first(projection.view(leaf, stored), field.dataType());
  }

  private static Object first(ColumnVector vector, DataType type) {
    return new ColumnarBatch(new ColumnVector[] {vector}, 1).getRow(0).get(0, type);
  }

  /** For a column that the file lacks, or whose statistics are in another order than Spark's. */
  private @Nullable Object scan(FileAggregate function, FileProjection projection, DataType type)
      throws IOException {
    Ordering<Object> order = TypeUtils.getInterpretedOrdering(type);
    int direction = function == FileAggregate.MIN ? -1 : 1;
    long count = 0;
    Object best = null;
    Scan scan = projection.binder().select(file.scan()).batchRows(settings.batchRows()).build();
    try (var rows = new SplitScan(scan, projection.fields(), counters::add)) {
      for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
        for (int index = 0; index < batch.numRows(); index++) {
          InternalRow row = batch.getRow(index);
          if (!row.isNullAt(0)) {
            count++;
            Object value = row.get(0, type);
            if (best == null || Integer.signum(order.compare(value, best)) == direction) {
              best = InternalRow.copyValue(value);
            }
          }
        }
      }
    }
    return function == FileAggregate.COUNT ? (Object) count : best;
  }
}
