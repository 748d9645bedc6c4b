package dev.inlay.spark.internal.write;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Spark 3.5 has no variants and no spatial types to write. */
final class NewerWriters {
  private NewerWriters() {}

  static @Nullable LeafWriter spatial(DataType type) {
    return null;
  }

  static LeafWriter.@Nullable Getter<InternalRow> variantParts(DataType type) {
    return null;
  }
}
