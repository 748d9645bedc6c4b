package dev.inlay.parquet.internal.record;

import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.ParquetEncodingException;
import org.apache.parquet.io.api.Binary;

/** Collects the values that record shredding sends to one leaf column. Values are copied. */
final class VectorColumnWriter implements ColumnWriter {
  private final Column column;
  private final PhysicalType physical;
  private final int width;
  private final VectorColumnStore store;
  private VectorBuilder values;

  VectorColumnWriter(Column column, VectorColumnStore store) {
    this.column = column;
    this.physical = column.type().physical();
    this.width = column.type().width();
    this.store = store;
    this.values = new VectorBuilder(column.type());
  }

  Column column() {
    return column;
  }

  VectorBuilder values() {
    return values;
  }

  /** Drops the values, and also their buffers if those have grown past the given size. */
  void clear(long keptBytes) {
    if (values.byteSize() > keptBytes) {
      values = new VectorBuilder(column.type());
    } else {
      values.clear();
    }
  }

  @Override
  public void write(int value, int repetitionLevel, int definitionLevel) {
    admit(PhysicalType.INT32);
    values.addInt(repetitionLevel, value);
  }

  @Override
  public void write(long value, int repetitionLevel, int definitionLevel) {
    admit(PhysicalType.INT64);
    values.addLong(repetitionLevel, value);
  }

  @Override
  public void write(boolean value, int repetitionLevel, int definitionLevel) {
    admit(PhysicalType.BOOLEAN);
    values.addBoolean(repetitionLevel, value);
  }

  @Override
  public void write(float value, int repetitionLevel, int definitionLevel) {
    admit(PhysicalType.FLOAT);
    values.addInt(repetitionLevel, Float.floatToRawIntBits(value));
  }

  @Override
  public void write(double value, int repetitionLevel, int definitionLevel) {
    admit(PhysicalType.DOUBLE);
    values.addLong(repetitionLevel, Double.doubleToRawLongBits(value));
  }

  @Override
  public void write(Binary value, int repetitionLevel, int definitionLevel) {
    int length = value.length();
    if (physical != PhysicalType.BYTE_ARRAY) {
      boolean holdsBytes =
          physical == PhysicalType.FIXED_LEN_BYTE_ARRAY || physical == PhysicalType.INT96;
      if (!holdsBytes || length != width) {
        throw unfit("a binary value of " + length + " bytes");
      }
    }
    store.added(Integer.BYTES + (long) length);
    values.addBytes(repetitionLevel, value.toByteBuffer());
  }

  @Override
  public void writeNull(int repetitionLevel, int definitionLevel) {
    if (definitionLevel >= column.type().maxDefinition()) {
      throw new ParquetEncodingException(
          "column " + column.name() + " is required, but a record has no value for it");
    }
    store.added(1 + width);
    values.addNull(repetitionLevel, definitionLevel);
  }

  @Override
  public long getBufferedSizeInMemory() {
    return values.byteSize();
  }

  @Override
  public void close() {}

  private void admit(PhysicalType given) {
    if (given != physical) {
      throw unfit("a value of type " + given);
    }
    store.added(width);
  }

  private ParquetEncodingException unfit(String value) {
    return new ParquetEncodingException(
        "cannot write %s to column %s (%s)"
            .formatted(value, column.name(), column.primitiveType()));
  }
}
