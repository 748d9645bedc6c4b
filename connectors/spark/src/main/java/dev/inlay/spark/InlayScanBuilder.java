package dev.inlay.spark;

import dev.inlay.spark.internal.read.Filters;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** Collects the columns and filters that Spark pushes down. Spark applies the filters again. */
final class InlayScanBuilder extends FileScanBuilder {
  private final SparkSession session;
  private final PartitioningAwareFileIndex index;
  private final StructType dataSchema;
  private final Map<String, String> options;

  InlayScanBuilder(
      SparkSession session,
      PartitioningAwareFileIndex index,
      StructType dataSchema,
      Map<String, String> options) {
    super(session, index, dataSchema);
    this.session = session;
    this.index = index;
    this.dataSchema = dataSchema;
    this.options = options;
  }

  @Override
  public boolean supportsNestedSchemaPruning() {
    return true;
  }

  @Override
  public Filter[] pushDataFilters(Filter[] filters) {
    return Arrays.stream(filters).filter(Filters::canPrune).toArray(Filter[]::new);
  }

  @Override
  public Scan build() {
    var files = new FileSelection(session, index, partitionFilters());
    var batch =
        new InlayBatch(
            files,
            options,
            readDataSchema(),
            readPartitionSchema(),
            List.of(pushedDataFilters()),
            List.of());
    return new InlayScan(batch, dataSchema.defaultSize() + index.partitionSchema().defaultSize());
  }
}
