package dev.inlay.spark.internal.write;

import org.apache.parquet.column.schema.EdgeInterpolationAlgorithm;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.spark.sql.catalyst.util.STUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.GeographyType;
import org.apache.spark.sql.types.GeometryType;

/** Stores geometries and geographies as well-known binary. */
final class SpatialWriters {
  private SpatialWriters() {}

  static LeafWriter of(DataType type) {
    if (type instanceof GeometryType geometry) {
      return LeafWriter.binary(
          LogicalTypeAnnotation.geometryType(geometry.crs()),
          (row, at) -> STUtils.stGeomAsBinary(row.getBinaryView(at)));
    }
    GeographyType geography = (GeographyType) type;
    return LeafWriter.binary(
        LogicalTypeAnnotation.geographyType(
            geography.crs(), EdgeInterpolationAlgorithm.valueOf(geography.algorithm().toString())),
        (row, at) -> STUtils.stGeogAsBinary(row.getBinaryView(at)));
  }
}
