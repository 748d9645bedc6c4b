package dev.inlay.spark;

import dev.inlay.spark.internal.read.SplitFunction;
import dev.inlay.spark.internal.read.SplitSource;
import dev.inlay.spark.internal.write.InlayWriterFactory;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Inlay under Spark's first source API, which serves writes, catalog tables and streaming. */
public final class InlayFileFormat implements FileFormat, Serializable {
  private static final long serialVersionUID = 1;

  /** Every layout has a standard footer, so Spark's own rules and settings give the schema. */
  @Override
  public Option<StructType> inferSchema(
      SparkSession session, Map<String, String> options, Seq<FileStatus> files) {
    return new ParquetFileFormat().inferSchema(session, options, files);
  }

  @Override
  public boolean supportDataType(DataType type) {
    return new ParquetFileFormat().supportDataType(type)
        && !type.existsRecursively(InlayFileFormat::isPreviewType);
  }

  /** TIME and timestamps with a precision, which Spark keeps behind flags. */
  private static Object isPreviewType(DataType type) {
    return type.typeName().startsWith("time") && type.typeName().contains("(");
  }

  @Override
  public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
    return true;
  }

  @Override
  public boolean supportBatch(SparkSession session, StructType schema) {
    return true;
  }

  @Override
  public OutputWriterFactory prepareWrite(
      SparkSession session, Job job, Map<String, String> options, StructType schema) {
    ShortOptions.expand(options, job.getConfiguration());
    return new InlayWriterFactory(session, options, job.getConfiguration());
  }

  @Override
  public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
      SparkSession session,
      StructType dataSchema,
      StructType partitionColumns,
      StructType columns,
      Seq<Filter> filters,
      Map<String, String> options,
      Configuration configuration) {
    ShortOptions.expand(options, configuration);
    return new SplitFunction(
        new SplitSource(session, options, configuration, columns, partitionColumns),
        List.copyOf(CollectionConverters.asJava(filters)),
        options.get(FileFormat.OPTION_RETURNING_BATCH()).contains("true"),
        session.sparkContext());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InlayFileFormat;
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return "Inlay";
  }
}
