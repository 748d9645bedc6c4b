package dev.inlay.spark.internal.read;

import dev.inlay.parquet.nested.Assembled;
import org.apache.spark.sql.catalyst.util.STUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.GeographyType;
import org.apache.spark.sql.types.GeometryType;
import org.apache.spark.unsafe.types.BinaryView;
import org.jspecify.annotations.Nullable;

/** Geometries or geographies, which Parquet stores as well-known binary. */
final class SpatialVector extends FieldVector {
  private final Assembled leaf;

  SpatialVector(DataType type, Assembled leaf) {
    super(type, leaf.nullCount(), leaf.validity());
    this.leaf = leaf;
  }

  @Override
  public @Nullable BinaryView getBinaryView(int row) {
    if (isNullAt(row)) {
      return null;
    }
    byte[] stored = leaf.values().getBytes(row);
    return type instanceof GeometryType geometry
        ? STUtils.stGeomFromWKB(stored, geometry.srid())
        : STUtils.stGeogFromWKB(stored, ((GeographyType) type).srid());
  }
}
