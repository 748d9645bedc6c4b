package dev.inlay.spark.internal.write;

import dev.inlay.spark.internal.SpatialTypes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Writes the types that came with Spark 4. Each method gives null for any other. */
final class NewerWriters {
  private NewerWriters() {}

  static @Nullable LeafWriter spatial(DataType type) {
    return SpatialTypes.includes(type) ? SpatialWriters.of(type) : null;
  }

  /** Gives a variant as a row of its value and its metadata. */
  static LeafWriter.@Nullable Getter<InternalRow> variantParts(DataType type) {
    if (!(type instanceof VariantType)) {
      return null;
    }
    return (row, ordinal) -> {
      VariantVal variant = row.getVariant(ordinal);
      return new GenericInternalRow(new Object[] {variant.getValue(), variant.getMetadata()});
    };
  }
}
