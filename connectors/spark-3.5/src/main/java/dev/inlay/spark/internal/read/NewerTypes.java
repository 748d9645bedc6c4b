package dev.inlay.spark.internal.read;

import dev.inlay.parquet.nested.Shape;
import dev.inlay.spark.internal.read.FieldBinder.Binding;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Spark 3.5 has no variants and no spatial types to read. */
final class NewerTypes {
  private NewerTypes() {}

  static @Nullable Binding bind(FileProjection file, Shape shape, DataType type, String name) {
    return null;
  }
}
