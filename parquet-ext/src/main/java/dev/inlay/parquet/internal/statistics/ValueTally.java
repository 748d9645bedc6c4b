package dev.inlay.parquet.internal.statistics;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.internal.vector.Vectors;
import dev.inlay.parquet.types.Floats;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The counts and extremes of a page's or a chunk's values, gathered a vector at a time. */
final class ValueTally {
  /** The length in the key of a string that is too long for it. */
  private static final int CUT = Long.BYTES;

  private final @Nullable ValueOrder order;
  private final int keptLength;
  private final Range numbers = new Range();
  private final Range nans = new Range();
  private long slots;
  private long nullCount;
  private long nanCount;

  /** Without an order, it only counts. Strings are cut soon after {@code keptLength} bytes. */
  ValueTally(@Nullable ValueOrder order, int keptLength) {
    this.keptLength = keptLength;
    this.order = order;
  }

  void add(ColumnVector vector) {
    slots += vector.size();
    nullCount += vector.nullCount();
    if (order == null || vector.nullCount() == vector.size()) {
      return;
    }
    if (!order.hasKeys()) {
      addStrings(vector, order);
    } else if (!addWholeWords(vector, order)) {
      addNumbers(vector, order);
    }
  }

  void add(ValueTally other) {
    slots += other.slots;
    nullCount += other.nullCount;
    nanCount += other.nanCount;
    if (order != null) {
      numbers.add(other.numbers, order);
      nans.add(other.nans, order);
    }
  }

  /** The usual case, in loops without branches. Adds nothing if there is a null or a NaN. */
  private boolean addWholeWords(ColumnVector vector, ValueOrder order) {
    int width = vector.type().width();
    if (vector.nullCount() > 0 || width < Integer.BYTES || order == ValueOrder.UNSIGNED) {
      return false;
    }
    byte[] data = vector.data();
    int start = vector.dataOffset();
    int size = vector.size();
    boolean floating = order == ValueOrder.FLOAT;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    if (width == Integer.BYTES) {
      int flipped = floating ? Integer.MAX_VALUE : 0;
      int least = Integer.MAX_VALUE;
      int greatest = Integer.MIN_VALUE;
      for (int slot = 0; slot < size; slot++) {
        int bits = Bytes.getInt(data, start + slot * Integer.BYTES);
        int key = bits ^ ((bits >> 31) & flipped);
        least = Math.min(least, key);
        greatest = Math.max(greatest, key);
      }
      low = least;
      high = greatest;
    } else {
      long flipped = floating ? Long.MAX_VALUE : 0;
      for (int slot = 0; slot < size; slot++) {
        long bits = Bytes.getLong(data, start + slot * Long.BYTES);
        long key = bits ^ ((bits >> 63) & flipped);
        low = Math.min(low, key);
        high = Math.max(high, key);
      }
    }
    if (floating && (high > Floats.infinityBits(width) || low < ~Floats.infinityBits(width))) {
      return false;
    }
    numbers.add(valueOf(low, width, order), order);
    numbers.add(valueOf(high, width, order), order);
    return true;
  }

  private void addNumbers(ColumnVector vector, ValueOrder order) {
    int width = vector.type().width();
    byte[] data = vector.data();
    long infinity = order == ValueOrder.FLOAT ? Floats.infinityBits(width) : Long.MAX_VALUE;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int slot = 0, at = vector.dataOffset(); slot < vector.size(); slot++, at += width) {
      if (vector.isNull(slot)) {
        continue;
      }
      long key = order.key(data, at, width);
      if (key > infinity || key < ~infinity) {
        nanCount++;
        nans.add(vector.getBytes(slot), order);
      } else {
        low = Math.min(low, key);
        high = Math.max(high, key);
      }
    }
    if (low <= high) {
      numbers.add(valueOf(low, width, order), order);
      numbers.add(valueOf(high, width, order), order);
    }
  }

  /** Taking a key is its own inverse in the low bytes. */
  private static byte[] valueOf(long key, int width, ValueOrder order) {
    byte[] bytes = new byte[Long.BYTES];
    Bytes.putLong(bytes, 0, key);
    Bytes.putLong(bytes, 0, order.key(bytes, 0, width));
    return Arrays.copyOf(bytes, width);
  }

  private void addStrings(ColumnVector vector, ValueOrder order) {
    byte[] data = vector.data();
    boolean bytewise = order == ValueOrder.BYTES;
    int low = -1;
    int high = -1;
    long lowKey = Long.MAX_VALUE;
    long highKey = Long.MIN_VALUE;
    // A key in this range cannot be that of a new extreme, which settles nearly every value.
    long firstInside = lowKey;
    long lastInside = highKey;
    for (int slot = 0, end = vector.start(0); slot < vector.size(); slot++) {
      int start = end;
      end = vector.start(slot + 1);
      long key = bytewise ? sortKey(data, start, end - start) : CUT;
      if ((key >= firstInside && key <= lastInside) || vector.isNull(slot)) {
        continue;
      }
      if (low < 0 || key < lowKey || (key == lowKey && compare(vector, slot, low, order) < 0)) {
        low = slot;
        lowKey = key;
        firstInside = (key & 0xff) == CUT ? key + 1 : key;
      }
      if (high < 0 || key > highKey || (key == highKey && compare(vector, slot, high, order) > 0)) {
        high = slot;
        highKey = key;
        lastInside = (key & 0xff) == CUT ? key - 1 : key;
      }
    }
    numbers.add(kept(vector, low, order), order);
    numbers.add(kept(vector, high, order), order);
  }

  /**
   * A string's first seven bytes and then its length, up to {@link #CUT}. Keys sort as their
   * strings do, and only strings that were cut can share one.
   */
  private static long sortKey(byte[] data, int start, int length) {
    long prefix = Long.reverseBytes(Vectors.word(data, start, Math.min(length, CUT - 1)));
    return (prefix | Math.min(length, CUT)) ^ Long.MIN_VALUE;
  }

  private static int compare(ColumnVector vector, int slot, int other, ValueOrder order) {
    byte[] data = vector.data();
    return order.compare(
        data,
        vector.start(slot),
        vector.length(slot),
        data,
        vector.start(other),
        vector.length(other));
  }

  private byte[] kept(ColumnVector vector, int slot, ValueOrder order) {
    if (order != ValueOrder.BYTES || vector.length(slot) <= keptLength + 3) {
      return vector.getBytes(slot);
    }
    // Ends on a character boundary, so that text stays valid UTF-8.
    int start = vector.start(slot);
    int end = start + keptLength;
    for (int extra = 0; extra < 3 && (vector.data()[end] & 0xc0) == 0x80; extra++) {
      end++;
    }
    return Arrays.copyOfRange(vector.data(), start, end);
  }

  long slots() {
    return slots;
  }

  long nullCount() {
    return nullCount;
  }

  long nanCount() {
    return nanCount;
  }

  /** The least value, which is a NaN only if all are. Null if there is no value or no order. */
  byte @Nullable [] min() {
    return numbers.min == null ? nans.min : numbers.min;
  }

  /** The greatest value, with the same rules as {@link #min}. */
  byte @Nullable [] max() {
    return numbers.max == null ? nans.max : numbers.max;
  }

  private static final class Range {
    private byte @Nullable [] min;
    private byte @Nullable [] max;

    void add(byte[] value, ValueOrder order) {
      if (min == null || order.compare(value, min) < 0) {
        min = value;
      }
      if (max == null || order.compare(value, max) > 0) {
        max = value;
      }
    }

    void add(Range other, ValueOrder order) {
      if (other.min != null && other.max != null) {
        add(other.min, order);
        add(other.max, order);
      }
    }
  }
}
