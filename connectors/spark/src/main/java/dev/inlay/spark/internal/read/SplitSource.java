package dev.inlay.spark.internal.read;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.hadoop.InlayConfiguration;
import dev.inlay.parquet.hadoop.ListedFile;
import dev.inlay.spark.internal.FromScala;
import dev.inlay.spark.internal.InlayKeys;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.util.SerializableConfiguration;
import scala.collection.immutable.Map;

/** What an executor needs to read any split of one scan. It is made on the driver. */
public final class SplitSource implements Serializable {
  private static final long serialVersionUID = 1;

  private final Broadcast<SerializableConfiguration> configuration;
  private final StructType columns;
  private final StructType partitionColumns;
  private final FileCondition condition;
  private final ReadSettings settings;
  private final ScanCounters counters;
  private final Originals originals;

  public SplitSource(
      SparkSession session,
      StructType columns,
      StructType partitionColumns,
      List<Filter> filters,
      Map<String, String> options,
      Configuration configuration,
      java.util.Map<Counter, SQLMetric> metrics,
      Originals originals) {
    InlayKeys.complete(configuration, session, FromScala.map(options));
    // A mistyped policy fails here, where ignoreCorruptFiles cannot hide it.
    InlayConfiguration.readOptions(configuration);
    SQLConf sessionSettings = session.sessionState().conf();
    this.configuration =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .broadcast(new SerializableConfiguration(configuration));
    this.columns = columns;
    this.partitionColumns = partitionColumns;
    this.condition =
        FileConditions.of(sessionSettings.parquetFilterPushDown() ? filters : List.of());
    this.settings = ReadSettings.of(sessionSettings, new ParquetOptions(options, sessionSettings));
    this.counters = new ScanCounters(session.sparkContext(), metrics);
    this.originals = originals;
  }

  /** The columns of a batch: those in the files, then those of the partition folders. */
  StructType batchSchema() {
    StructType all = columns;
    for (StructField field : partitionColumns.fields()) {
      all = all.add(field);
    }
    return all;
  }

  boolean isOriginal(PartitionedFile split) throws IOException {
    return originals.contains(split.toPath(), configuration.value().value());
  }

  InlayFile open(PartitionedFile split) throws IOException {
    Configuration hadoop = configuration.value().value();
    Path path = split.toPath();
    FileStatus status = path.getFileSystem(hadoop).getFileStatus(path);
    if (!isWhole(split)) {
      new ListedFile(split.fileSize(), split.modificationTime()).requireSameAs(status);
    }
    return InlayFile.open(
        HadoopInputFile.fromStatus(status, hadoop), InlayConfiguration.readOptions(hadoop));
  }

  private static boolean isWhole(PartitionedFile split) {
    return split.length() == split.fileSize();
  }

  SplitBatches read(InlayFile file, PartitionedFile split) throws IOException {
    List<ColumnVector> partition = new ArrayList<>();
    for (StructField field : partitionColumns.fields()) {
      var constant = new ConstantColumnVector(settings.batchRows(), field.dataType());
      ColumnVectorUtils.populate(constant, split.partitionValues(), partition.size());
      partition.add(constant);
    }
    if (FileAggregate.areColumnsOf(columns)) {
      return split.start() == 0 && file.rowCount() > 0
          ? new AggregateRow(file, settings, counters, columns, partition)
          : () -> null;
    }
    var projection = new FileProjection(file, columns, settings);
    ScanBuilder rows =
        projection.binder().select(rowsOf(file, split)).batchRows(settings.batchRows());
    RowFilter filter = condition.on(projection.binder());
    List<FieldView> fields = new ArrayList<>(projection.fields());
    partition.forEach(constant -> fields.add(batch -> constant));
    return new SplitScan(
        (filter == null ? rows : rows.filter(filter)).build(), fields, counters::add);
  }

  /** The row groups whose midpoints lie in the split. */
  private static ScanBuilder rowsOf(InlayFile file, PartitionedFile split) {
    return isWhole(split)
        ? file.scan()
        : file.scan().range(split.start(), split.start() + split.length());
  }
}
