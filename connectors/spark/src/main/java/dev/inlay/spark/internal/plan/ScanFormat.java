package dev.inlay.spark.internal.plan;

import dev.inlay.spark.internal.FromScala;
import dev.inlay.spark.internal.read.SplitFunction;
import dev.inlay.spark.internal.read.SplitSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/** The format that one {@link InlayScanExec} gives Spark's scan: the only way into its readers. */
final class ScanFormat extends ParquetFileFormat {
  private static final long serialVersionUID = 1;

  private final InlayScanExec scan;

  ScanFormat(InlayScanExec scan) {
    this.scan = scan;
  }

  /** Overrides Spark 4's method. */
  @SuppressWarnings("MissingOverride")
  public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
      SparkSession session,
      StructType dataSchema,
      StructType partitionColumns,
      StructType columns,
      Seq<Filter> filters,
      Map<String, String> options,
      Configuration configuration) {
    scala.collection.Seq<Filter> any = filters;
    return buildReaderWithPartitionValues(
        session, dataSchema, partitionColumns, columns, any, options, configuration);
  }

  /** Overrides Spark 3.5's method. */
  @SuppressWarnings("MissingOverride")
  public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
      SparkSession session,
      StructType dataSchema,
      StructType partitionColumns,
      StructType columns,
      scala.collection.Seq<Filter> filters,
      Map<String, String> options,
      Configuration configuration) {
    List<Filter> all = new ArrayList<>(FromScala.list(filters));
    all.addAll(scan.joinKeys());
    return SplitFunction.ofBatches(
        new SplitSource(
            session, columns, partitionColumns, all, options, configuration, scan.counters()));
  }

  @Override
  public boolean supportBatch(SparkSession session, StructType schema) {
    return true;
  }

  @Override
  public String shortName() {
    return Sessions.SOURCE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScanFormat;
  }

  @Override
  public int hashCode() {
    return shortName().hashCode();
  }

  @Override
  public String toString() {
    return "Inlay";
  }
}
