package dev.inlay.pages;

import static dev.inlay.pages.Bytes.EACH_BYTE;
import static dev.inlay.pages.Bytes.HIGH_BITS;

import java.util.Arrays;

/** Converts between dense values, as decoders give them, and one slot per level. */
final class NullSlots {
  private static final int SHORT_STRETCH = 16;
  private static final int MIXED_STRETCH = 64;
  private static final byte[] ZEROS = new byte[1024];

  private NullSlots() {}

  /**
   * Works backwards, so that no value is overwritten before it has moved. Stretches that are all
   * values or all nulls move in bulk.
   */
  static void spread(ColumnVector vector) {
    byte[] levels = vector.definitionLevels();
    if (levels == null) {
      return;
    }
    int max = vector.type().maxDefinition();
    int end = vector.size();
    int values = end - vector.nullCount();
    boolean mostlyAlike = Math.min(values, vector.nullCount()) < end / SHORT_STRETCH;
    while (values < end) {
      boolean present = levels[end - 1] == (byte) max;
      int start = values == 0 ? 0 : stretchStart(levels, end, max, present);
      if (end - start < SHORT_STRETCH && !mostlyAlike) {
        start = Math.max(0, end - MIXED_STRETCH);
        values = spreadMixed(vector, levels, start, end, values);
      } else if (present) {
        values -= end - start;
        move(vector, values, start, end - start);
      } else {
        clear(vector, start, end, values);
      }
      end = start;
    }
  }

  /** Where the slots before {@code end} stop being all values, or all nulls. */
  private static int stretchStart(byte[] levels, int end, int max, boolean present) {
    long pattern = max * EACH_BYTE;
    long flips = present ? 0 : HIGH_BITS;
    int start = end;
    for (; start >= Long.BYTES; start -= Long.BYTES) {
      long others = Bytes.nonzero(Bytes.getLong(levels, start - Long.BYTES) ^ pattern) ^ flips;
      if (others != 0) {
        return start - Long.numberOfLeadingZeros(others) / Byte.SIZE;
      }
    }
    while (start > 0 && (levels[start - 1] == (byte) max) == present) {
      start--;
    }
    return start;
  }

  private static void clear(ColumnVector vector, int start, int end, int valuesBefore) {
    if (vector.type().isVariable()) {
      Arrays.fill(vector.offsets(), start + 1, end + 1, vector.offsets()[valuesBefore]);
      return;
    }
    for (int at = vector.start(start), stop = vector.start(end); at < stop; at += ZEROS.length) {
      System.arraycopy(ZEROS, 0, vector.data(), at, Math.min(ZEROS.length, stop - at));
    }
  }

  private static void move(ColumnVector vector, int from, int to, int count) {
    if (vector.type().isVariable()) {
      System.arraycopy(vector.offsets(), from + 1, vector.offsets(), to + 1, count);
    } else {
      System.arraycopy(
          vector.data(),
          vector.start(from),
          vector.data(),
          vector.start(to),
          count * vector.type().width());
    }
  }

  /** Returns how many values lie before {@code start}. */
  private static int spreadMixed(
      ColumnVector vector, byte[] levels, int start, int end, int values) {
    int max = vector.type().maxDefinition();
    int width = vector.type().width();
    byte[] data = vector.data();
    int at = vector.dataOffset();
    int value = values;
    if (width == 0) {
      int[] offsets = vector.offsets();
      for (int slot = end - 1; slot >= start; slot--) {
        offsets[slot + 1] = offsets[value];
        value += present(levels[slot], max);
      }
    } else if (width == Long.BYTES) {
      for (int slot = end - 1; slot >= start; slot--) {
        int mask = present(levels[slot], max);
        value += mask;
        Bytes.putLong(
            data, at + slot * Long.BYTES, Bytes.getLong(data, at + value * Long.BYTES) & mask);
      }
    } else if (width == Integer.BYTES) {
      for (int slot = end - 1; slot >= start; slot--) {
        int mask = present(levels[slot], max);
        value += mask;
        Bytes.putInt(
            data, at + slot * Integer.BYTES, Bytes.getInt(data, at + value * Integer.BYTES) & mask);
      }
    } else if (width == 1) {
      for (int slot = end - 1; slot >= start; slot--) {
        int mask = present(levels[slot], max);
        value += mask;
        data[at + slot] = (byte) (data[at + value] & mask);
      }
    } else {
      for (int slot = end - 1; slot >= start; slot--) {
        if (levels[slot] == (byte) max) {
          Bytes.copyValue(data, at + --value * width, data, at + slot * width, width);
        } else {
          clear(vector, slot, slot + 1, value);
        }
      }
    }
    return value;
  }

  /** All ones if the slot has a value, else zero. Nulls are too irregular to branch on. */
  private static int present(byte level, int max) {
    return (max - 1 - (level & 0xff)) >> 31;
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
