package dev.inlay.spark.internal.read;

import java.io.IOException;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.v2.FilePartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Reads a task's splits for the second source API, and reports their counters as SQL metrics. */
public final class InlayReaderFactory implements PartitionReaderFactory {
  private static final long serialVersionUID = 1;
  private static final String COLUMNAR_ONLY = "an Inlay scan is always columnar";

  private final SplitSource source;

  public InlayReaderFactory(SplitSource source) {
    this.source = source;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException(COLUMNAR_ONLY);
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    return new TaskReader(source, (InlayPartition) partition);
  }

  /** Leaves the walk over splits, with its rules for missing and corrupt files, to Spark. */
  private static final class TaskReader implements PartitionReader<ColumnarBatch> {
    private final Counter[] counters = Counter.all();
    private final long[] totals = new long[counters.length];
    private final PartitionReader<ColumnarBatch> splits;

    TaskReader(SplitSource source, InlayPartition partition) {
      splits =
          new FilePartitionReaderFactory() {
            @Override
            public FileSourceOptions options() {
              return source.options();
            }

            @Override
            public PartitionReader<InternalRow> buildReader(PartitionedFile split) {
              throw new UnsupportedOperationException(COLUMNAR_ONLY);
            }

            @Override
            public PartitionReader<ColumnarBatch> buildColumnarReader(PartitionedFile split) {
              return source.open(
                  split, partition.filters, (index, added) -> totals[index] += added);
            }
          }.createColumnarReader(partition.files);
    }

    @Override
    public boolean next() throws IOException {
      return splits.next();
    }

    @Override
    public ColumnarBatch get() {
      return splits.get();
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
      var values = new CustomTaskMetric[counters.length];
      Arrays.setAll(values, index -> counters[index].report(totals[index]));
      return values;
    }

    @Override
    public void close() throws IOException {
      splits.close();
    }
  }
}
