package dev.inlay.spark.internal.plan;

import java.io.Serializable;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.runtime.AbstractFunction1;

/** Passes each batch on, and adds its rows to a metric. */
final class CountedBatches extends AbstractFunction1<ColumnarBatch, ColumnarBatch>
    implements Serializable {
  private static final long serialVersionUID = 1;

  private final SQLMetric rows;

  CountedBatches(SQLMetric rows) {
    this.rows = rows;
  }

  @Override
  public ColumnarBatch apply(ColumnarBatch batch) {
    rows.add(batch.numRows());
    return batch;
  }
}
