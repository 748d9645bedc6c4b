package dev.inlay.spark;

import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The files under some paths. Spark lists them and finds their partition folders. */
final class InlayTable extends FileTable {
  private final InlayFileFormat format = new InlayFileFormat();
  private final String name;
  private final SparkSession session;
  private final CaseInsensitiveStringMap options;

  InlayTable(
      String name,
      SparkSession session,
      CaseInsensitiveStringMap options,
      Seq<String> paths,
      Option<StructType> schema) {
    super(session, options, paths, schema);
    this.name = name;
    this.session = session;
    this.options = options;
    OverwriteGuard.install(session);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String formatName() {
    return format.toString();
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    return InlayFileFormat.class;
  }

  @Override
  public boolean supportsDataType(DataType type) {
    return format.supportDataType(type);
  }

  @Override
  public Option<StructType> inferSchema(Seq<FileStatus> files) {
    return format.inferSchema(session, toScala(options), files);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap scanOptions) {
    return new InlayScanBuilder(
        session, fileIndex(), dataSchema(), toScala(mergedOptions(scanOptions)));
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw new UnsupportedOperationException("write Inlay files with df.write.format(\"inlay\")");
  }

  private static Map<String, String> toScala(CaseInsensitiveStringMap options) {
    return Map.from(CollectionConverters.asScala(options.asCaseSensitiveMap()));
  }
}
