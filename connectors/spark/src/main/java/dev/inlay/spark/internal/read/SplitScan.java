package dev.inlay.spark.internal.read;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanStats;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Shows a scan's batches to Spark. */
public final class SplitScan implements SplitBatches {
  private final Scan scan;
  private final List<FieldView> fields;
  private final BiConsumer<ScanStats, ScanStats> counters;
  private ScanStats counted = ScanStats.NONE;

  /** {@code counters} is told the scan's totals before and after each step. */
  public SplitScan(Scan scan, List<FieldView> fields, BiConsumer<ScanStats, ScanStats> counters) {
    this.scan = scan;
    this.fields = fields;
    this.counters = counters;
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    Batch batch = scan.next();
    if (batch == null) {
      return null;
    }
    var vectors = new ColumnVector[fields.size()];
    for (int index = 0; index < vectors.length; index++) {
      vectors[index] = fields.get(index).read(batch);
    }
    count();
    return new ColumnarBatch(vectors, batch.rowCount());
  }

  private void count() {
    ScanStats now = scan.stats();
    counters.accept(counted, now);
    counted = now;
  }

  @Override
  public void close() throws IOException {
    try (scan) {
      count();
    }
  }
}
