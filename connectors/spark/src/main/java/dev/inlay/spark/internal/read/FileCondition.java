package dev.inlay.spark.internal.read;

import dev.inlay.parquet.RowFilter;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Spark's filters in a form that means the same on every machine. Spark applies them again. */
@FunctionalInterface
public interface FileCondition extends Serializable {
  /** Keeps at least every row that Spark would. Null stands for keeping them all. */
  @Nullable RowFilter on(FieldBinder file);
}
