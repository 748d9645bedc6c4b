package dev.inlay.spark.internal.read;

import org.apache.spark.sql.types.DataType;

/** A field that the file does not have. */
final class NullVector extends FieldVector {
  NullVector(DataType type, int length) {
    super(type, length, null);
  }

  @Override
  public boolean isNullAt(int row) {
    return true;
  }
}
