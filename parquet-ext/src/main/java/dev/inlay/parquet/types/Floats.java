package dev.inlay.parquet.types;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;

/** Zeros, infinities and NaNs of floats that are 2, 4 or 8 little-endian bytes. */
public final class Floats {
  private static final int HALF_INFINITY = 0x7c00;

  private Floats() {}

  public static boolean isNan(byte[] bytes, int at, int width) {
    return magnitude(bytes, at, width) > infinityBits(width);
  }

  public static boolean isNan(byte[] value) {
    return isNan(value, 0, value.length);
  }

  public static boolean isZero(byte[] value) {
    return magnitude(value, 0, value.length) == 0;
  }

  public static byte[] zero(int width, boolean negative) {
    return bytes(0, width, negative);
  }

  /** The NaN that Java's constants have. */
  public static byte[] nan(int width) {
    return bytes(infinityBits(width) | infinityBits(width) >> 1, width, false);
  }

  /** Every value that is not NaN. */
  public static ValueSet numbers(int width) {
    return ValueSet.above(ValueOrder.FLOAT, bytes(infinityBits(width), width, true), true)
        .intersect(
            ValueSet.below(ValueOrder.FLOAT, bytes(infinityBits(width), width, false), true));
  }

  /** Compares as {@link Double#compare} does. */
  public static int compareWithNanLast(byte[] left, int leftAt, byte[] right, int width) {
    boolean leftNan = isNan(left, leftAt, width);
    boolean rightNan = isNan(right, 0, width);
    return leftNan || rightNan
        ? Boolean.compare(leftNan, rightNan)
        : ValueOrder.FLOAT.compare(left, leftAt, width, right, 0, width);
  }

  /** The value of an IEEE 754 half-precision number. */
  public static float half(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    float magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }

  static double value(byte[] bytes) {
    long bits = ValueOrder.SIGNED.key(bytes, 0, bytes.length);
    return switch (bytes.length) {
      case Short.BYTES -> half((short) bits);
      case Float.BYTES -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** The nearest float of a width, with ties to even. */
  static byte[] nearest(double value, int width) {
    if (Double.isNaN(value)) {
      return nan(width);
    }
    double size = Math.abs(value);
    long magnitude =
        switch (width) {
          case Short.BYTES -> nearestHalf(size);
          case Float.BYTES -> Float.floatToRawIntBits((float) size);
          default -> Double.doubleToRawLongBits(size);
        };
    return bytes(magnitude, width, Double.doubleToRawLongBits(value) < 0);
  }

  /** A carry out of the fraction's ten bits is the step to the next exponent. */
  private static long nearestHalf(double size) {
    if (size >= 0x1p16) {
      return HALF_INFINITY;
    }
    int exponent = Math.max(Math.getExponent(size), -14);
    return ((exponent + 14L) << 10) + (long) Math.rint(Math.scalb(size, 10 - exponent));
  }

  private static long magnitude(byte[] bytes, int at, int width) {
    return ValueOrder.SIGNED.key(bytes, at, width) & ((1L << (width * Byte.SIZE - 1)) - 1);
  }

  /** The bits of positive infinity, which are also its {@link ValueOrder#key}. */
  public static long infinityBits(int width) {
    return switch (width) {
      case Short.BYTES -> HALF_INFINITY;
      case Float.BYTES -> 0x7f80_0000L;
      default -> 0x7ff0_0000_0000_0000L;
    };
  }

  private static byte[] bytes(long magnitude, int width, boolean negative) {
    byte[] bytes = Literals.littleEndian(magnitude, width);
    bytes[width - 1] |= (byte) (negative ? 0x80 : 0);
    return bytes;
  }
}
