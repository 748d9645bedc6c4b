package dev.inlay.spark.internal.read;

import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The same in every row: null, or a scalar or struct in Spark's internal form. */
public final class ConstantVector extends FieldVector {
  private final int length;
  private final @Nullable Object value;

  public ConstantVector(DataType type, int length, @Nullable Object value) {
    super(type, value == null ? length : 0, null);
    this.length = length;
    this.value = value;
  }

  @Override
  public boolean isNullAt(int row) {
    return value == null;
  }

  private Object present() {
    return Objects.requireNonNull(value);
  }

  @Override
  public boolean getBoolean(int row) {
    return (Boolean) present();
  }

  @Override
  public int getInt(int row) {
    return (Integer) present();
  }

  @Override
  public long getLong(int row) {
    return (Long) present();
  }

  @Override
  public float getFloat(int row) {
    return (Float) present();
  }

  @Override
  public double getDouble(int row) {
    return (Double) present();
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return (Decimal) value;
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return (UTF8String) value;
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return (byte[]) value;
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    DataType child = ((StructType) type).fields()[ordinal].dataType();
    return new ConstantVector(
        child, length, value == null ? null : ((InternalRow) value).get(ordinal, child));
  }
}
