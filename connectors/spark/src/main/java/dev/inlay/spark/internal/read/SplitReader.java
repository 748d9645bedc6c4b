package dev.inlay.spark.internal.read;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Reads the row groups whose midpoints lie in one byte range of a file. */
final class SplitReader implements PartitionReader<ColumnarBatch> {
  /** Takes what each of {@link Counter#all} has gained. */
  @FunctionalInterface
  interface Totals {
    void add(int counter, long gained);
  }

  private final InlayFile file;
  private final Scan scan;
  private final List<FieldReader> fields;
  private final ColumnVector[] vectors;
  private final Totals totals;
  private final Counter[] counters = Counter.all();
  private final long[] reported = new long[counters.length];
  private int rowCount;
  private boolean closed;

  SplitReader(
      SplitSource source,
      InlayFile file,
      PartitionedFile split,
      List<Filter> filters,
      Totals totals)
      throws IOException {
    this.file = file;
    this.totals = totals;
    ReadSettings settings = source.settings;
    var projection = new Projection(file, source.columns, settings);
    fields = projection.fields();

    StructField[] partitionColumns = source.partitionColumns.fields();
    vectors = new ColumnVector[fields.size() + partitionColumns.length];
    for (int index = 0; index < partitionColumns.length; index++) {
      var constant =
          new ConstantColumnVector(settings.batchRows(), partitionColumns[index].dataType());
      ColumnVectorUtils.populate(constant, split.partitionValues(), index);
      vectors[fields.size() + index] = constant;
    }

    ScanBuilder builder =
        file.scan()
            .columns(projection.columns())
            .range(split.start(), split.start() + split.length())
            .batchRows(settings.batchRows());
    RowFilter filter = settings.pushFilters() ? new Filters(projection).translate(filters) : null;
    scan = (filter == null ? builder : builder.filter(filter)).build();
  }

  @Override
  public boolean next() {
    if (closed) {
      return false;
    }
    try {
      Batch batch = scan.next();
      if (batch == null) {
        close();
        return false;
      }
      rowCount = batch.rowCount();
      for (int index = 0; index < fields.size(); index++) {
        vectors[index] = fields.get(index).read(batch);
      }
      report();
      return true;
    } catch (IOException e) {
      throw Failures.raise(e);
    }
  }

  @Override
  public ColumnarBatch get() {
    return new ColumnarBatch(vectors, rowCount);
  }

  private void report() {
    ScanStats stats = scan.stats();
    for (int index = 0; index < counters.length; index++) {
      long value = counters[index].of(stats);
      totals.add(index, value - reported[index]);
      reported[index] = value;
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      try (file;
          scan) {
        report();
      }
    }
  }
}
