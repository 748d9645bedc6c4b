package dev.inlay.tables.internal.rewrite;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.SortColumn;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row's sort columns into bytes that compare, unsigned and from the left, as the rows do.
 */
final class SortKeys {
  private static final byte VALUE = 0;
  private static final byte NULL = 1;

  private final List<SortColumn> order;

  /** Throws {@link IllegalArgumentException} for a column that cannot order rows. */
  SortKeys(List<SortColumn> order) {
    this.order = order;
    for (SortColumn key : order) {
      Column column = key.column();
      if (column.type().isRepeated()) {
        throw new IllegalArgumentException(
            "cannot sort by " + column + ": it is in a list or a map");
      } else if (column.order() == null && column.type().physical() != PhysicalType.INT96) {
        throw new IllegalArgumentException(
            "cannot sort by " + column + ": " + column.leafType() + " has no order");
      }
    }
  }

  /** No key of this row is longer. */
  long mostBytes(List<ColumnVector> vectors, int row) {
    long bytes = 0;
    for (SortColumn key : order) {
      bytes += 2L * vectors.get(key.column().index()).length(row) + 2 * Long.BYTES;
    }
    return bytes;
  }

  /** The buffer must be big-endian. */
  void write(List<ColumnVector> vectors, int row, ByteBuffer out) {
    for (SortColumn key : order) {
      ColumnVector vector = vectors.get(key.column().index());
      out.put(vector.isNull(row) ? NULL : VALUE);
      if (!vector.isNull(row)) {
        int start = out.position();
        writeValue(key.column().order(), vector.data(), vector.start(row), vector.length(row), out);
        for (int at = start; key.descending() && at < out.position(); at++) {
          out.put(at, (byte) ~out.get(at));
        }
      }
    }
  }

  private static void writeValue(
      @Nullable ValueOrder order, byte[] data, int start, int length, ByteBuffer out) {
    if (order == null) {
      // INT96 is the nanoseconds in the day, and then the day.
      out.putInt(Bytes.getInt(data, start + Long.BYTES) ^ Integer.MIN_VALUE);
      out.putLong(Bytes.getLong(data, start) ^ Long.MIN_VALUE);
    } else if (order == ValueOrder.BYTES) {
      writeText(data, start, start + length, out);
    } else if (order == ValueOrder.DECIMAL) {
      writeDecimal(data, start, start + length, out);
    } else {
      long key = order.key(data, start, length);
      out.putLong(order == ValueOrder.FLOAT && isNan(key, length) ? -1 : key ^ Long.MIN_VALUE);
    }
  }

  /** As in SQL, every NaN is greater than every number. */
  private static boolean isNan(long key, int width) {
    long infinity = width == 2 ? 0x7c00 : width == 4 ? 0x7f80_0000 : 0x7ff0L << 48;
    return key > infinity || key < ~infinity;
  }

  /** Two zeros end it, so a zero within it is followed by a one. */
  private static void writeText(byte[] data, int from, int to, ByteBuffer out) {
    for (int at = from; at < to; at++) {
      out.put(data[at]);
      if (data[at] == 0) {
        out.put((byte) 1);
      }
    }
    out.putShort((short) 0);
  }

  /** Without the bytes that only repeat its sign, a longer number is further from 0. */
  private static void writeDecimal(byte[] data, int from, int to, ByteBuffer out) {
    int sign = from == to ? 0 : data[from] >> 7;
    int first = from;
    while (first < to && data[first] == sign) {
      first++;
    }
    out.putInt((to - first) ^ sign ^ Integer.MIN_VALUE).put(data, first, to - first);
  }
}
