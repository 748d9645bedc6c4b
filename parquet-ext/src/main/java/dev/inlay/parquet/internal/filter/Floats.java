package dev.inlay.parquet.internal.filter;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;

/** Zeros, infinities and NaNs of floats that are 2, 4 or 8 little-endian bytes. */
public final class Floats {
  private Floats() {}

  public static boolean isNan(byte[] bytes, int at, int width) {
    return magnitude(bytes, at, width) > infinityBits(width);
  }

  static boolean isNan(byte[] value) {
    return isNan(value, 0, value.length);
  }

  static boolean isZero(byte[] value) {
    return magnitude(value, 0, value.length) == 0;
  }

  static byte[] zero(int width, boolean negative) {
    return bytes(0, width, negative);
  }

  /** The NaN that Java's constants have. */
  static byte[] nan(int width) {
    return bytes(infinityBits(width) | infinityBits(width) >> 1, width, false);
  }

  /** Every value that is not NaN. */
  static ValueSet numbers(int width) {
    return ValueSet.above(ValueOrder.FLOAT, bytes(infinityBits(width), width, true), true)
        .intersect(
            ValueSet.below(ValueOrder.FLOAT, bytes(infinityBits(width), width, false), true));
  }

  static ValueSet nans(int width) {
    return numbers(width).complement().withNull(false);
  }

  /** Compares as {@link Double#compare} does. */
  public static int compareWithNanLast(byte[] left, int leftAt, byte[] right, int width) {
    boolean leftNan = isNan(left, leftAt, width);
    boolean rightNan = isNan(right, 0, width);
    return leftNan || rightNan
        ? Boolean.compare(leftNan, rightNan)
        : ValueOrder.FLOAT.compare(left, leftAt, width, right, 0, width);
  }

  private static long magnitude(byte[] bytes, int at, int width) {
    return ValueOrder.SIGNED.key(bytes, at, width) & ((1L << (width * Byte.SIZE - 1)) - 1);
  }

  private static long infinityBits(int width) {
    return switch (width) {
      case Short.BYTES -> 0x7c00L;
      case Float.BYTES -> 0x7f80_0000L;
      default -> 0x7ff0_0000_0000_0000L;
    };
  }

  private static byte[] bytes(long magnitude, int width, boolean negative) {
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[i] = (byte) (magnitude >>> (i * Byte.SIZE));
    }
    bytes[width - 1] |= (byte) (negative ? 0x80 : 0);
    return bytes;
  }
}
