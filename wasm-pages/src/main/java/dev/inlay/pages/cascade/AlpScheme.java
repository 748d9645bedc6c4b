package dev.inlay.pages.cascade;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * ALP: floats that were decimals, as integers over a power of ten. A float that does not come back
 * bit for bit, such as -0, NaN or an infinity, is a patch.
 */
enum AlpScheme implements Scheme<Numbers> {
  INSTANCE;

  /** The powers of ten that a double holds exactly. */
  private static final double[] POWERS =
      DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

  private static final double BITS_PER_DIGIT = 3.32;
  private static final double QUOTIENT_NANOS = 1.0;
  private static final double PRODUCT_NANOS = 0.5;

  /** A flag beside the exponent. */
  private static final int MULTIPLIES = 0x80;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    return numbers.floats
        && planner.mayCascade(this, numbers)
        && misses(numbers, exponent(numbers)) * 2 < numbers.sample().length;
  }

  /** Whether the sample needs no patch. */
  static boolean fitsExactly(Numbers numbers) {
    return misses(numbers, exponent(numbers)) == 0;
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    int exponent = exponent(numbers);
    var patches = new Patches(numbers);
    long[] digits = new long[numbers.count()];
    int firstHit = -1;
    for (int i = 0; i < digits.length; i++) {
      digits[i] = scale(numbers, numbers.values[i], exponent);
      if (unscale(numbers, digits[i], exponent) != numbers.values[i]) {
        patches.add(i);
        digits[i] = i == 0 ? 0 : digits[i - 1]; // Repeating a neighbour disturbs no range or run.
      } else if (firstHit < 0) {
        firstHit = i;
        Arrays.fill(digits, 0, i, digits[i]);
      }
    }
    boolean multiplies = !numbers.wide || productsAreExact(digits, POWERS[exponent]);
    var node = new Node(Kind.ALP, (multiplies ? PRODUCT_NANOS : QUOTIENT_NANOS) * digits.length);
    node.header.writeByte(exponent | (multiplies && numbers.wide ? MULTIPLIES : 0));
    return patches.over(node.child("digits", planner.child(numbers.integers(digits))), planner);
  }

  /**
   * Weighs the bits that each further digit costs every value against the patches that it saves.
   */
  private static int exponent(Numbers numbers) {
    int samples = numbers.sample().length;
    int best = 0;
    double bestCost = Double.POSITIVE_INFINITY;
    for (int exponent = 0;
        exponent < POWERS.length && exponent * BITS_PER_DIGIT * samples < bestCost;
        exponent++) {
      int misses = misses(numbers, exponent);
      double cost =
          misses == samples
              ? Double.MAX_VALUE
              : exponent * BITS_PER_DIGIT * samples + misses * (numbers.wide ? 72.0 : 40.0);
      if (cost < bestCost) {
        best = exponent;
        bestCost = cost;
      }
    }
    return best;
  }

  private static int misses(Numbers numbers, int exponent) {
    int misses = 0;
    for (long bits : numbers.sample()) {
      misses += unscale(numbers, scale(numbers, bits, exponent), exponent) == bits ? 0 : 1;
    }
    return misses;
  }

  private static long scale(Numbers lane, long bits, int exponent) {
    double value = lane.wide ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    double scaled = Math.rint(value * POWERS[exponent]);
    return Math.abs(scaled) < (lane.wide ? 0x1p53 : 0x1p31) ? (long) scaled : 0;
  }

  /** The decoder's own arithmetic. */
  private static long unscale(Numbers lane, long digits, int exponent) {
    return lane.wide
        ? Double.doubleToRawLongBits((double) digits / POWERS[exponent])
        : Float.floatToRawIntBits((float) ((double) digits * (1 / POWERS[exponent])));
  }

  /** Whether the decoder's products give each quotient. They do for digits of up to 32 bits. */
  private static boolean productsAreExact(long[] digits, double scale) {
    double high = Double.longBitsToDouble(Double.doubleToRawLongBits(1 / scale) >> 32 << 32);
    double low = (1 - high * scale) / scale;
    for (long each : digits) {
      if ((double) each * high + (double) each * low != (double) each / scale) {
        return false;
      }
    }
    return true;
  }
}
