package dev.inlay.spark.internal.read;

import java.io.Serializable;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.internal.SQLConf;

/** The settings of Spark's Parquet source that decide what a read returns. */
record ReadSettings(
    int batchRows,
    boolean pushFilters,
    boolean caseSensitive,
    boolean matchFieldIds,
    boolean allowMissingFieldIds,
    boolean nullStructIfFieldsMissing,
    String datetimeRebaseMode,
    String int96RebaseMode,
    boolean convertInt96Zone,
    String sessionZone)
    implements Serializable {

  static ReadSettings of(SQLConf settings, ParquetOptions options) {
    return new ReadSettings(
        settings.parquetVectorizedReaderBatchSize(),
        settings.parquetFilterPushDown(),
        settings.caseSensitiveAnalysis(),
        settings.parquetFieldIdReadEnabled(),
        settings.ignoreMissingParquetFieldId(),
        Boolean.parseBoolean(
            settings.getConfString(
                "spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing", "false")),
        options.datetimeRebaseModeInRead(),
        options.int96RebaseModeInRead(),
        settings.isParquetINT96TimestampConversion(),
        settings.sessionLocalTimeZone());
  }
}
