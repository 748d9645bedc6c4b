package dev.inlay.spark.internal.read;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.hadoop.InlayConfiguration;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.collection.immutable.Map;

/** What an executor needs to read any split of one scan. */
public final class SplitSource implements Serializable {
  private static final long serialVersionUID = 1;

  private final Broadcast<SerializableConfiguration> configuration;
  private final ParquetOptions options;
  final ReadSettings settings;
  final StructType columns;
  final StructType partitionColumns;

  public SplitSource(
      SparkSession session,
      Map<String, String> options,
      Configuration configuration,
      StructType columns,
      StructType partitionColumns) {
    // A mistyped policy fails here, on the driver, where ignoreCorruptFiles cannot hide it.
    InlayConfiguration.readOptions(configuration);
    SQLConf sessionSettings = session.sessionState().conf();
    this.configuration =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .broadcast(new SerializableConfiguration(configuration));
    this.options = new ParquetOptions(options, sessionSettings);
    this.settings = ReadSettings.of(sessionSettings, this.options);
    this.columns = columns;
    this.partitionColumns = partitionColumns;
  }

  ParquetOptions options() {
    return options;
  }

  /** The columns of a batch: those in the files, then those of the partition folders. */
  public static StructType batchSchema(StructType columns, StructType partitionColumns) {
    return DataTypes.createStructType(
        Stream.of(columns, partitionColumns)
            .flatMap(part -> Arrays.stream(part.fields()))
            .toList());
  }

  SplitReader open(PartitionedFile split, List<Filter> filters, SplitReader.Totals totals) {
    try {
      Configuration hadoop = configuration.value().value();
      InlayFile file =
          InlayFile.open(
              HadoopInputFile.fromPath(split.toPath(), hadoop),
              InlayConfiguration.readOptions(hadoop));
      try {
        return new SplitReader(this, file, split, filters, totals);
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw Failures.raise(e);
    }
  }
}
