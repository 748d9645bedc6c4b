package dev.inlay.parquet.internal.format;

import org.apache.parquet.column.schema.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.OriginalType;
import org.jspecify.annotations.Nullable;

/** Maps a schema element's logical and converted types to parquet-java's annotations. */
final class LogicalTypes {
  private LogicalTypes() {}

  /** Null if the element has no annotation that we know. */
  @SuppressWarnings("deprecation")
  static @Nullable LogicalTypeAnnotation annotation(SchemaElement element) {
    LogicalTypeAnnotation logical = element.isSetLogicalType() ? of(element.logicalType) : null;
    if (!element.isSetConverted_type()) {
      return logical;
    }
    // Where the two disagree, parquet-java believes the older field.
    var original = OriginalType.valueOf(element.converted_type.name());
    if (logical != null && logical.toOriginalType() == original) {
      return logical;
    }
    return element.converted_type == ConvertedType.DECIMAL
        ? LogicalTypeAnnotation.decimalType(element.scale, element.precision)
        : LogicalTypeAnnotation.fromOriginalType(original, null);
  }

  private static @Nullable LogicalTypeAnnotation of(LogicalType type) {
    if (!type.isSet()) {
      return null;
    }
    return switch (type.getSetField()) {
      case STRING -> LogicalTypeAnnotation.stringType();
      case MAP -> LogicalTypeAnnotation.mapType();
      case LIST -> LogicalTypeAnnotation.listType();
      case ENUM -> LogicalTypeAnnotation.enumType();
      case DECIMAL ->
          LogicalTypeAnnotation.decimalType(type.getDECIMAL().scale, type.getDECIMAL().precision);
      case DATE -> LogicalTypeAnnotation.dateType();
      case TIME ->
          type.getTIME().unit.isSet()
              ? LogicalTypeAnnotation.timeType(
                  type.getTIME().isAdjustedToUTC, unit(type.getTIME().unit))
              : null;
      case TIMESTAMP ->
          type.getTIMESTAMP().unit.isSet()
              ? LogicalTypeAnnotation.timestampType(
                  type.getTIMESTAMP().isAdjustedToUTC, unit(type.getTIMESTAMP().unit))
              : null;
      case INTEGER ->
          LogicalTypeAnnotation.intType(type.getINTEGER().bitWidth, type.getINTEGER().isSigned);
      case UNKNOWN -> LogicalTypeAnnotation.unknownType();
      case JSON -> LogicalTypeAnnotation.jsonType();
      case BSON -> LogicalTypeAnnotation.bsonType();
      case UUID -> LogicalTypeAnnotation.uuidType();
      case FLOAT16 -> LogicalTypeAnnotation.float16Type();
      case VARIANT -> LogicalTypeAnnotation.variantType(type.getVARIANT().specification_version);
      case GEOMETRY -> LogicalTypeAnnotation.geometryType(type.getGEOMETRY().crs);
      case GEOGRAPHY -> geography(type.getGEOGRAPHY());
    };
  }

  private static TimeUnit unit(org.apache.parquet.format.TimeUnit unit) {
    return TimeUnit.valueOf(unit.getSetField().name());
  }

  private static LogicalTypeAnnotation geography(GeographyType type) {
    return LogicalTypeAnnotation.geographyType(
        type.crs,
        type.isSetAlgorithm() ? EdgeInterpolationAlgorithm.valueOf(type.algorithm.name()) : null);
  }
}
