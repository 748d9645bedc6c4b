package dev.inlay.arrow.internal;

import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.jspecify.annotations.Nullable;

/** Copies a whole Arrow leaf vector to the heap, as Parquet values. */
final class LeafValues {
  private LeafValues() {}

  /** A column of {@code type}, which is flat and optional, with the vector's first values. */
  static ColumnVector read(
      String column, FieldVector vector, int count, LeafMapping mapping, ColumnType type)
      throws UnsupportedTypeException {
    byte[] present = vector instanceof NullVector ? new byte[count] : presence(vector, count);
    int nullCount = 0;
    for (int i = 0; present != null && i < count; i++) {
      nullCount += 1 - present[i];
    }
    if (type.isVariable()) {
      ColumnVector moved =
          vector instanceof BaseVariableWidthVector strings && count > 0
              ? moveStrings(strings, count, type, present, nullCount)
              : null;
      return moved != null ? moved : copyStrings((VariableWidthFieldVector) vector, count, type);
    }
    byte[] data;
    if (vector instanceof NullVector) {
      data = new byte[count * type.width()];
    } else if (vector instanceof BitVector) {
      data = unpackBits(vector.getDataBuffer(), count);
      clearNulls(data, 1, present);
    } else {
      int width = ((BaseFixedWidthVector) vector).getTypeWidth();
      data = bytes(vector.getDataBuffer(), 0, Math.multiplyExact(count, width));
      clearNulls(data, width, present);
      data = convert(column, data, width, mapping);
    }
    return ColumnVector.wrap(type, count, count, nullCount, null, present, data, 0, null);
  }

  private static byte @Nullable [] presence(FieldVector vector, int count) {
    return vector.getNullCount() == 0 ? null : unpackBits(vector.getValidityBuffer(), count);
  }

  private static byte[] unpackBits(ArrowBuf buffer, int count) {
    byte[] bits = bytes(buffer, 0, (count + 7) >>> 3);
    byte[] flags = new byte[count];
    for (int i = 0; i < count; i++) {
      flags[i] = (byte) ((bits[i >>> 3] >>> (i & 7)) & 1);
    }
    return flags;
  }

  private static byte[] bytes(ArrowBuf buffer, int start, int length) {
    byte[] bytes = new byte[length];
    if (length > 0) {
      buffer.getBytes(start, bytes);
    }
    return bytes;
  }

  /** Arrow leaves the bytes under a null undefined. */
  private static void clearNulls(byte[] data, int width, byte @Nullable [] present) {
    for (int i = 0; present != null && i < present.length; i++) {
      if (present[i] == 0) {
        Arrays.fill(data, i * width, (i + 1) * width, (byte) 0);
      }
    }
  }

  private static byte[] convert(String column, byte[] data, int width, LeafMapping mapping)
      throws UnsupportedTypeException {
    LeafMapping.Conversion conversion = mapping.conversion();
    if (conversion == null) {
      return data;
    }
    int count = data.length / width;
    byte[] converted = new byte[Math.multiplyExact(count, mapping.width())];
    try {
      for (int i = 0; i < count; i++) {
        conversion.apply(data, i * width, converted, i * mapping.width());
      }
    } catch (ArithmeticException refused) {
      throw new UnsupportedTypeException(column, Objects.requireNonNull(refused.getMessage()));
    }
    return converted;
  }

  /** Moves both buffers in bulk, or returns null if a null value takes up bytes. */
  private static @Nullable ColumnVector moveStrings(
      BaseVariableWidthVector vector,
      int count,
      ColumnType type,
      byte @Nullable [] present,
      int nullCount) {
    int[] offsets = new int[count + 1];
    vector
        .getOffsetBuffer()
        .nioBuffer(0, 4 * offsets.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .get(offsets);
    for (int i = 0; present != null && i < count; i++) {
      if (present[i] == 0 && offsets[i] != offsets[i + 1]) {
        return null;
      }
    }
    int start = offsets[0];
    for (int i = 0; start != 0 && i <= count; i++) {
      offsets[i] -= start;
    }
    byte[] data = bytes(vector.getDataBuffer(), start, offsets[count]);
    return ColumnVector.wrap(type, count, count, nullCount, null, present, data, 0, offsets);
  }

  private static ColumnVector copyStrings(
      VariableWidthFieldVector vector, int count, ColumnType type) {
    var builder = new VectorBuilder(type);
    for (int i = 0; i < count; i++) {
      if (vector.isNull(i)) {
        builder.addNull(0, 0);
      } else {
        byte[] value = vector.get(i);
        builder.addBytes(0, value, 0, value.length);
      }
    }
    return builder.view();
  }
}
