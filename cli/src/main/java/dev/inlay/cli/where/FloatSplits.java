package dev.inlay.cli.where;

import static dev.inlay.pages.ValueOrder.FLOAT;

import dev.inlay.cli.values.LeafTypes;
import dev.inlay.pages.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/**
 * Places a number among floats by the rules of DuckDB, Spark and PostgreSQL: the two zeros are
 * equal, and every NaN equals every other and is greater than any number.
 */
final class FloatSplits {
  private static final int HALF_INFINITY = 0x7c00;

  private final int width;
  private final long sign;
  private final long infinity;

  private FloatSplits(int width) {
    this.width = width;
    this.sign = 1L << (width * Byte.SIZE - 1);
    this.infinity =
        switch (width) {
          case Double.BYTES -> Double.doubleToLongBits(Double.POSITIVE_INFINITY);
          case Float.BYTES -> Float.floatToIntBits(Float.POSITIVE_INFINITY);
          default -> HALF_INFINITY;
        };
  }

  /** Rounds the text to the nearest float of {@code width} bytes, and splits there. */
  static Split of(String text, int width) {
    return new FloatSplits(width).split(text.toLowerCase(Locale.ROOT));
  }

  private Split split(String text) {
    ValueSet numbers =
        ValueSet.above(FLOAT, bytes(sign | infinity), true)
            .intersect(ValueSet.below(FLOAT, bytes(infinity), true));
    if (text.equals("nan")) {
      return new Split(numbers, ValueSet.none(FLOAT));
    }
    long magnitude =
        text.matches("[+-]?inf(inity)?") ? infinity : round(new BigDecimal(text).abs());
    long bits = text.startsWith("-") ? sign | magnitude : magnitude;
    return new Split(
        ValueSet.below(FLOAT, bytes(magnitude == 0 ? sign : bits), false).intersect(numbers),
        ValueSet.above(FLOAT, bytes(magnitude == 0 ? 0 : bits), false)
            .union(Split.others(numbers)));
  }

  private long round(BigDecimal magnitude) {
    long bits =
        switch (width) {
          case Double.BYTES -> Double.doubleToLongBits(Double.parseDouble(magnitude.toString()));
          case Float.BYTES -> Float.floatToIntBits(Float.parseFloat(magnitude.toString()));
          default -> roundToHalf(Double.parseDouble(magnitude.toString()));
        };
    if (bits == infinity) {
      throw new ArithmeticException("the number overflows");
    }
    return bits;
  }

  private static int roundToHalf(double magnitude) {
    for (int bits = 0; bits < HALF_INFINITY; bits++) {
      double above = bits + 1 == HALF_INFINITY ? 0x1p16 : LeafTypes.float16((short) (bits + 1));
      double middle = (LeafTypes.float16((short) bits) + above) / 2;
      if (magnitude < middle || (magnitude == middle && bits % 2 == 0)) {
        return bits;
      }
    }
    return HALF_INFINITY;
  }

  private byte[] bytes(long bits) {
    return new IntegerSplits(FLOAT, width).bytes(BigInteger.valueOf(bits));
  }
}
