package dev.inlay.spark;

import dev.inlay.spark.internal.read.InlayPartition;
import dev.inlay.spark.internal.read.InlayReaderFactory;
import dev.inlay.spark.internal.read.SplitSource;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** Everything that decides a scan's rows. Spark shares the work of equal batches. */
record InlayBatch(
    FileSelection files,
    Map<String, String> options,
    StructType columns,
    StructType partitionColumns,
    List<Filter> filters,
    List<Filter> runtimeFilters)
    implements Batch {

  InlayBatch withRuntimeFilters(List<Filter> joinKeys) {
    return new InlayBatch(files, options, columns, partitionColumns, filters, joinKeys);
  }

  /** The filters travel with the tasks, since Spark makes the reader factory before a join runs. */
  @Override
  public InputPartition[] planInputPartitions() {
    List<Filter> all = Stream.concat(filters.stream(), runtimeFilters.stream()).toList();
    return files.split(partitionColumns, runtimeFilters).stream()
        .map(partition -> new InlayPartition(partition, all))
        .toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    Configuration configuration = files.session().sessionState().newHadoopConfWithOptions(options);
    ShortOptions.expand(options, configuration);
    return new InlayReaderFactory(
        new SplitSource(files.session(), options, configuration, columns, partitionColumns));
  }
}
