package dev.inlay.spark.internal.read;

import dev.inlay.pages.Bytes;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.types.SlotReader;
import java.math.BigDecimal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A leaf's values, which Spark reads straight from the decoder's output. */
final class LeafVector extends FieldVector {
  private final dev.inlay.pages.ColumnVector values;
  private final byte[] data;
  private final int start;
  private final int width;
  private final int[] offsets;

  /** Decimals of up to 18 digits are integers in {@code values}, and longer ones are bytes. */
  LeafVector(DataType type, Assembled leaf, dev.inlay.pages.ColumnVector values) {
    super(type, leaf.nullCount(), leaf.validity());
    this.values = values;
    this.data = values.data();
    this.start = values.dataOffset();
    this.width = values.type().width();
    this.offsets = values.offsets();
  }

  @Override
  public boolean getBoolean(int row) {
    return data[start + row] != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) getInt(row);
  }

  @Override
  public short getShort(int row) {
    return (short) getInt(row);
  }

  @Override
  public int getInt(int row) {
    return Bytes.getInt(data, start + row * Integer.BYTES);
  }

  @Override
  public long getLong(int row) {
    return Bytes.getLong(data, start + row * Long.BYTES);
  }

  @Override
  public float getFloat(int row) {
    return Float.intBitsToFloat(getInt(row));
  }

  @Override
  public double getDouble(int row) {
    return Double.longBitsToDouble(getLong(row));
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    if (precision > Decimal.MAX_LONG_DIGITS()) {
      return Decimal.apply(
          new BigDecimal(SlotReader.unscaled(values, row), scale), precision, scale);
    }
    return Decimal.createUnsafe(width == Long.BYTES ? getLong(row) : getInt(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (isNullAt(row)) {
      return null;
    }
    // With one place that makes the string, the JIT can do without the object.
    int from = width == 0 ? offsets[row] : row * width;
    int length = width == 0 ? offsets[row + 1] - from : width;
    return UTF8String.fromBytes(data, start + from, length);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : values.getBytes(row);
  }
}
