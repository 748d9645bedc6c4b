package dev.inlay.pages;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian access to byte arrays. */
public final class Bytes {
  private static final VarHandle SHORTS = view(short[].class);

  /**
   * For small hot loops. The JIT may inline such a loop into a method so large that it then inlines
   * no further call, but it always inlines these.
   */
  public static final VarHandle INTS = view(int[].class);

  /** See {@link #INTS}. */
  public static final VarHandle LONGS = view(long[].class);

  static final long EACH_BYTE = 0x0101010101010101L;
  static final long HIGH_BITS = EACH_BYTE << 7;

  private Bytes() {}

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  public static short getShort(byte[] bytes, int at) {
    return (short) SHORTS.get(bytes, at);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static long getLong(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  public static void putLong(byte[] bytes, int at, long value) {
    LONGS.set(bytes, at, value);
  }

  /** Copies one value, with the common widths spared a call to {@code arraycopy}. */
  public static void copyValue(byte[] from, int fromAt, byte[] to, int toAt, int width) {
    switch (width) {
      case 1 -> to[toAt] = from[fromAt];
      case 4 -> putInt(to, toAt, getInt(from, fromAt));
      case 8 -> putLong(to, toAt, getLong(from, fromAt));
      case 16 -> {
        long low = getLong(from, fromAt);
        putLong(to, toAt + Long.BYTES, getLong(from, fromAt + Long.BYTES));
        putLong(to, toAt, low);
      }
      default -> System.arraycopy(from, fromAt, to, toAt, width);
    }
  }

  /** Copies the values at the first {@code count} positions, and puts them side by side. */
  public static void gather(
      byte[] from, int fromAt, int[] positions, int count, int width, byte[] to, int toAt) {
    for (int i = 0; i < count; i++) {
      copyValue(from, fromAt + positions[i] * width, to, toAt + i * width, width);
    }
  }

  /** How many of the unsigned bytes from {@code from} up to {@code to} equal the value. */
  public static int count(byte[] bytes, int from, int to, int value) {
    long pattern = value * EACH_BYTE;
    int words = (to - from) / Long.BYTES;
    int others = 0;
    for (int i = 0; i < words; i++) {
      others += Long.bitCount(nonzero(getLong(bytes, from + i * Long.BYTES) ^ pattern));
    }
    for (int at = from + words * Long.BYTES; at < to; at++) {
      others += bytes[at] == (byte) value ? 0 : 1;
    }
    return to - from - others;
  }

  /** The top bit of each of a word's bytes that is not 0. */
  static long nonzero(long word) {
    return (((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
  }

  /** Whether any of the unsigned bytes from {@code from} up to {@code to} is above {@code max}. */
  public static boolean anyAbove(byte[] bytes, int from, int to, int max) {
    // Adding 127 - max sets the high bit of a byte that is above max.
    long lift = (0x7f - max) * EACH_BYTE;
    int words = max < 0x80 ? (to - from) / Long.BYTES : 0;
    long above = 0;
    for (int i = 0; i < words; i++) {
      long word = getLong(bytes, from + i * Long.BYTES);
      above |= word | (word + lift);
    }
    for (int at = from + words * Long.BYTES; at < to; at++) {
      above |= (max - (bytes[at] & 0xff)) >> 31;
    }
    return (above & HIGH_BITS) != 0;
  }

  /** The capacity to give an array that must hold {@code needed} elements. */
  public static int grownCapacity(int current, long needed) {
    int largest = Integer.MAX_VALUE - 16;
    if (needed > largest) {
      throw new IllegalArgumentException(needed + " bytes are past the 2 GB limit of one buffer");
    }
    return (int) Math.min(largest, Math.max(needed, current + (long) (current >> 1) + 16));
  }
}
