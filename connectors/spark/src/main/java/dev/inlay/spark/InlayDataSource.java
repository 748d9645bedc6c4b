package dev.inlay.spark;

import dev.inlay.spark.internal.FromScala;
import dev.inlay.spark.internal.plan.InlayScanExec;
import dev.inlay.spark.internal.plan.Plans;
import dev.inlay.spark.internal.plan.Sessions;
import dev.inlay.spark.internal.read.Originals;
import dev.inlay.spark.internal.read.SplitFunction;
import dev.inlay.spark.internal.write.InlayWriterFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * The data source {@code "inlay"}: Spark's Parquet source, with Inlay's reader and writer. Listing,
 * schemas, tables, streaming and commits are all Spark's own.
 *
 * <p>Spark creates one of these whenever it looks up any source. So this class must load on every
 * Spark and every Java, and may reach the rest of the jar only after checking the version. Each
 * method that an older Spark would call checks it.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // For vectorTypes: each Scala has its own Seq.
public final class InlayDataSource extends ParquetFileFormat {
  private static final long serialVersionUID = 1;

  /** The one scan that this instance serves, if it was made for that. */
  private transient @Nullable InlayScanExec scan;

  public InlayDataSource() {
    if (SparkVersion.isSupported()) {
      Sessions.prepare(InlayDataSource::serving);
    }
  }

  private static InlayDataSource serving(InlayScanExec scan) {
    InlayDataSource format = new InlayDataSource();
    format.scan = scan;
    return format;
  }

  @Override
  public String shortName() {
    return Sessions.SOURCE;
  }

  @Override
  public boolean supportDataType(DataType type) {
    SparkVersion.require();
    return super.supportDataType(type) && InlayWriterFactory.supports(type);
  }

  @Override
  public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
    SparkVersion.require();
    return true;
  }

  @Override
  public boolean supportBatch(SparkSession session, StructType schema) {
    SparkVersion.require();
    return true;
  }

  @Override
  public Option vectorTypes(StructType columns, StructType partitionColumns, SQLConf settings) {
    return Option.empty();
  }

  @Override
  public OutputWriterFactory prepareWrite(
      SparkSession session, Job job, Map<String, String> options, StructType schema) {
    SparkVersion.require();
    // Chooses the committer and the codec, and lays the write's options over the session's.
    super.prepareWrite(session, job, options, schema);
    return InlayWriterFactory.create(session, options, job.getConfiguration());
  }

  /** Overrides Spark 4's method. */
  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(
      SparkSession session, Map<String, String> options, Seq<FileStatus> files) {
    return inferSchema(session, options, (scala.collection.Seq<FileStatus>) files);
  }

  /** Overrides Spark 3.5's method. */
  @SuppressWarnings("MissingOverride")
  public Option<StructType> inferSchema(
      SparkSession session, Map<String, String> options, scala.collection.Seq<FileStatus> files) {
    SparkVersion.require();
    Configuration hadoop = session.sessionState().newHadoopConfWithOptions(options);
    return super.inferSchema(
        session, options, Plans.seq(Originals.leftOutOf(FromScala.list(files), hadoop)));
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
    SparkVersion.require();
    return scan == null
        ? SplitFunction.create(session, columns, partitionColumns, filters, options, configuration)
        : scan.reader(partitionColumns, columns, filters, options, configuration);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InlayDataSource;
  }

  @Override
  public int hashCode() {
    return shortName().hashCode();
  }

  /** Spark asks for this as it plans a write, before it deletes what the write replaces. */
  @Override
  public String toString() {
    SparkVersion.require();
    return "Inlay";
  }
}
