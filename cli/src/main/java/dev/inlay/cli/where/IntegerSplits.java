package dev.inlay.cli.where;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Places an exact number among integers, decimals or times, without rounding or overflow.
 *
 * @param width the bytes in a value, or 0 if they vary
 */
record IntegerSplits(ValueOrder order, int width) {
  /** Far beyond any column's range; dividing by larger powers of ten takes minutes. */
  private static final int LARGEST_SCALE = 10_000;

  /** Splits at {@code number}, in a column that counts in steps of {@code unit}. */
  Split at(BigDecimal number, BigDecimal unit) {
    if (Math.abs((long) number.scale() - unit.scale()) > LARGEST_SCALE) {
      throw new ArithmeticException("the exponent is too large");
    }
    BigInteger floor = number.divide(unit, 0, RoundingMode.FLOOR).toBigInteger();
    BigInteger ceiling = number.divide(unit, 0, RoundingMode.CEILING).toBigInteger();
    if (!fits(floor) || !fits(ceiling)) {
      ValueSet all = ValueSet.allValues(order);
      ValueSet none = ValueSet.none(order);
      return number.signum() > 0 ? new Split(all, none) : new Split(none, all);
    }
    if (floor.equals(ceiling)) {
      return Split.at(order, bytes(floor));
    }
    ValueSet less = ValueSet.below(order, bytes(floor), true);
    return new Split(less, Split.others(less));
  }

  private boolean fits(BigInteger value) {
    return order == ValueOrder.UNSIGNED
        ? value.signum() >= 0 && value.bitLength() <= width * Byte.SIZE
        : width == 0 || value.bitLength() < width * Byte.SIZE;
  }

  byte[] bytes(BigInteger value) {
    if (width == 0) {
      return value.toByteArray();
    }
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[order == ValueOrder.DECIMAL ? width - 1 - i : i] =
          value.shiftRight(i * Byte.SIZE).byteValue();
    }
    return bytes;
  }
}
