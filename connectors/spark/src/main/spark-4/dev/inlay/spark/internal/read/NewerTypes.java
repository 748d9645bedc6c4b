package dev.inlay.spark.internal.read;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.spark.internal.SpatialTypes;
import dev.inlay.spark.internal.read.FieldBinder.Binding;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads the types that came with Spark 4. */
final class NewerTypes {
  private NewerTypes() {}

  /** Null for any other type, and for a field that cannot hold this one. */
  static @Nullable Binding bind(FileProjection file, Shape shape, DataType type, String name)
      throws InlayException {
    if (shape.kind() == Shape.Kind.STRUCT && Variants.includes(type)) {
      var variants = new Variants(shape, type);
      Binding parts = file.bind(shape, variants.storedType(), name);
      return new Binding(parts.shape(), field -> variants.view(field, parts.view().apply(field)));
    } else if (shape.kind() == Shape.Kind.LEAF
        && shape.leafType().physical() == PhysicalType.BYTE_ARRAY
        && SpatialTypes.includes(type)) {
      file.binder().allowFilters(name, shape, type);
      return file.binder().firstLeaf(shape, leaf -> new SpatialVector(type, leaf));
    }
    return null;
  }
}
