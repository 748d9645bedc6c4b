package dev.inlay.parquet.internal.filter;

import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.Column;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.ColumnOrder;
import org.jspecify.annotations.Nullable;

/**
 * Turns comparisons with Java values into sets, as parquet-java's comparator for a column would.
 */
final class Literals {
  private final ValueOrder order;
  private final int width;

  /** Outside IEEE total order, all NaNs are one value, which is greater than any other. */
  private final boolean nansAreOne;

  /** A null column is one that the file lacks, and for which only the nulls in a set matter. */
  Literals(@Nullable Column column) {
    if (column == null) {
      order = ValueOrder.BYTES;
    } else {
      boolean int96 = column.type().physical() == PhysicalType.INT96;
      order = int96 ? ValueOrder.DECIMAL : Filters.anyOrder(column);
    }
    width = column == null ? 0 : column.type().width();
    nansAreOne =
        column != null
            && order == ValueOrder.FLOAT
            && !column.primitiveType().columnOrder().equals(ColumnOrder.ieee754TotalOrder());
  }

  ValueSet in(Collection<? extends @Nullable Object> values) {
    List<byte[]> present = new ArrayList<>();
    for (Object value : values) {
      if (value != null) {
        present.add(bytes(value));
      }
    }
    return settleNans(ValueSet.in(order, present)).withNull(present.size() < values.size());
  }

  ValueSet below(Object value, boolean inclusive) {
    return settleNans(ValueSet.below(order, bytes(value), inclusive));
  }

  ValueSet above(Object value, boolean inclusive) {
    return settleNans(ValueSet.above(order, bytes(value), inclusive));
  }

  private ValueSet settleNans(ValueSet set) {
    if (!nansAreOne) {
      return set;
    }
    return set.contains(Floats.nan(width), 0, width)
        ? set.union(Floats.nans(width))
        : set.intersect(Floats.numbers(width));
  }

  private byte[] bytes(Object value) {
    byte[] bytes = plain(value);
    if (order.hasKeys() && bytes.length != width) {
      throw new IllegalArgumentException(
          "the filter has a value of %d bytes for a column of %d".formatted(bytes.length, width));
    }
    return nansAreOne && Floats.isNan(bytes) ? Floats.nan(width) : bytes;
  }

  private static byte[] plain(Object value) {
    if (value instanceof Binary binary) {
      return binary.getBytes();
    }
    if (value instanceof Boolean flag) {
      return new byte[] {(byte) (flag ? 1 : 0)};
    }
    if (value instanceof Integer number) {
      return buffer(Integer.BYTES).putInt(number).array();
    }
    if (value instanceof Float number) {
      return buffer(Float.BYTES).putFloat(number).array();
    }
    if (value instanceof Double number) {
      return buffer(Double.BYTES).putDouble(number).array();
    }
    return buffer(Long.BYTES).putLong((Long) value).array();
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
