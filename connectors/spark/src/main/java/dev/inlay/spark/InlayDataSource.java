package dev.inlay.spark;

import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetDataSourceV2;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * The data source {@code "inlay"}. Reads by path use Spark's second source API, which brings a
 * join's keys to the scan. Spark sends writes and catalog tables to {@link InlayFileFormat}.
 *
 * <p>The superclass only supplies the state of a Scala trait, which Java cannot mix in.
 */
public final class InlayDataSource extends ParquetDataSourceV2 {
  @Override
  public String shortName() {
    return "inlay";
  }

  @Override
  public Class<? extends FileFormat> fallbackFileFormat() {
    return InlayFileFormat.class;
  }

  @Override
  public Table getTable(CaseInsensitiveStringMap options) {
    return table(options, Option.empty());
  }

  @Override
  public Table getTable(CaseInsensitiveStringMap options, StructType schema) {
    return table(options, Option.apply(schema));
  }

  private Table table(CaseInsensitiveStringMap options, Option<StructType> schema) {
    Seq<String> paths = getPaths(options);
    return new InlayTable(
        getTableName(options, paths),
        sparkSession(),
        getOptionsWithoutPaths(options),
        paths,
        schema);
  }
}
