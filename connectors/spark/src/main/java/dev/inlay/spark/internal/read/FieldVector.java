package dev.inlay.spark.internal.read;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A read-only vector that knows its nulls. Spark has one class for every type, and calls only the
 * getters that suit a vector's type; subclasses supply those.
 */
abstract class FieldVector extends ColumnVector {
  private final int nullCount;
  private final byte @Nullable [] validity;

  FieldVector(DataType type, int nullCount, byte @Nullable [] validity) {
    super(type);
    this.nullCount = nullCount;
    this.validity = validity;
  }

  @Override
  public boolean hasNull() {
    return nullCount > 0;
  }

  @Override
  public int numNulls() {
    return nullCount;
  }

  @Override
  public boolean isNullAt(int row) {
    return validity != null && (validity[row >>> 3] & (1 << (row & 7))) == 0;
  }

  /** The scan owns the buffers. */
  @Override
  public void close() {}

  @Override
  public boolean getBoolean(int row) {
    throw wrongType();
  }

  @Override
  public byte getByte(int row) {
    throw wrongType();
  }

  @Override
  public short getShort(int row) {
    throw wrongType();
  }

  @Override
  public int getInt(int row) {
    throw wrongType();
  }

  @Override
  public long getLong(int row) {
    throw wrongType();
  }

  @Override
  public float getFloat(int row) {
    throw wrongType();
  }

  @Override
  public double getDouble(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw wrongType();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    throw wrongType();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw wrongType();
  }

  private UnsupportedOperationException wrongType() {
    return new UnsupportedOperationException("this vector holds " + type.catalogString());
  }
}
