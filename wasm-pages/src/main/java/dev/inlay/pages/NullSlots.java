package dev.inlay.pages;

import dev.inlay.pages.internal.Bytes;
import java.util.Arrays;

/** Converts between dense values, as decoders give them, and one slot per level. */
final class NullSlots {
  private NullSlots() {}

  /** Works backwards, so that no value is overwritten before it has moved. */
  static void spread(ColumnVector vector) {
    byte[] levels = vector.definitionLevels();
    if (levels == null) {
      return;
    }
    int size = vector.size();
    int values = size - vector.nullCount();
    int max = vector.type().maxDefinition();
    int width = vector.type().width();
    if (width == 0) {
      spreadOffsets(levels, max, size, values, vector.offsets());
    } else if (values == 0) {
      Arrays.fill(vector.data(), vector.dataOffset(), vector.start(size), (byte) 0);
    } else if (width == Long.BYTES) {
      spreadLongs(levels, max, size, values, vector.data(), vector.dataOffset());
    } else if (width == Integer.BYTES) {
      spreadInts(levels, max, size, values, vector.data(), vector.dataOffset());
    } else {
      spreadValues(levels, max, size, values, vector.data(), vector.dataOffset(), width);
    }
  }

  /** All ones if the slot has a value, else zero. Nulls are too irregular to branch on. */
  private static int present(byte level, int max) {
    return (max - 1 - (level & 0xff)) >> 31;
  }

  private static void spreadOffsets(byte[] levels, int max, int size, int values, int[] offsets) {
    int value = values;
    for (int slot = size - 1; slot >= 0; slot--) {
      offsets[slot + 1] = offsets[value];
      value += present(levels[slot], max);
    }
  }

  private static void spreadLongs(
      byte[] levels, int max, int size, int values, byte[] data, int at) {
    int from = at + values * Long.BYTES;
    for (int slot = size - 1; slot >= 0; slot--) {
      int mask = present(levels[slot], max);
      from -= mask & Long.BYTES;
      Bytes.putLong(data, at + slot * Long.BYTES, Bytes.getLong(data, from) & mask);
    }
  }

  private static void spreadInts(
      byte[] levels, int max, int size, int values, byte[] data, int at) {
    int from = at + values * Integer.BYTES;
    for (int slot = size - 1; slot >= 0; slot--) {
      int mask = present(levels[slot], max);
      from -= mask & Integer.BYTES;
      Bytes.putInt(data, at + slot * Integer.BYTES, Bytes.getInt(data, from) & mask);
    }
  }

  private static void spreadValues(
      byte[] levels, int max, int size, int values, byte[] data, int at, int width) {
    int value = values;
    for (int slot = size - 1; slot >= value; slot--) {
      int to = at + slot * width;
      if (levels[slot] == (byte) max) {
        Bytes.copyValue(data, at + --value * width, data, to, width);
      } else {
        Arrays.fill(data, to, to + width, (byte) 0);
      }
    }
  }

  static ColumnVector remove(ColumnVector vector) {
    ColumnType type = vector.type().required();
    int count = vector.size() - vector.nullCount();
    byte[] data = vector.data();
    int dataOffset = vector.dataOffset();
    int[] offsets = vector.offsets();
    if (vector.nullCount() > 0 && type.isVariable()) {
      offsets = new int[count + 1];
      for (int slot = 0, value = 0; value < count; slot++) {
        if (!vector.isNull(slot)) {
          offsets[++value] = vector.offsets()[slot + 1];
        }
      }
    } else if (vector.nullCount() > 0) {
      int width = type.width();
      data = new byte[count * width];
      dataOffset = 0;
      for (int slot = 0, value = 0; value < count; slot++) {
        if (!vector.isNull(slot)) {
          Bytes.copyValue(vector.data(), vector.start(slot), data, value++ * width, width);
        }
      }
    }
    return ColumnVector.wrap(type, count, count, 0, null, null, data, dataOffset, offsets);
  }
}
