package dev.inlay.spark.internal;

import org.apache.spark.sql.types.DataType;

/** Recognises GEOMETRY and GEOGRAPHY by name, since early Spark 4 releases lack their classes. */
public final class SpatialTypes {
  private SpatialTypes() {}

  public static boolean includes(DataType type) {
    return type.typeName().startsWith("geometry") || type.typeName().startsWith("geography");
  }
}
