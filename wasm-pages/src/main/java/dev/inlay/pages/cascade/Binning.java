package dev.inlay.pages.cascade;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Cuts some numbers into the ascending bins that store them in the fewest bits. It starts from
 * narrow bins between a sample's quantiles, and joins neighbours by dynamic programming.
 */
final class Binning {
  private static final int CUTS = 64;
  private static final int THOROUGH_CUTS = 256;
  private static final int SAMPLES_PER_CUT = 16;

  /** What a bin's line in the header takes, beside its distance from the bin before. */
  private static final int LINE_BITS = 24;

  /** The logarithms of 1 to 2, in small steps. */
  private static final double[] LOGS = new double[1024];

  static {
    Arrays.setAll(LOGS, step -> StrictMath.log1p((double) step / LOGS.length) / StrictMath.log(2));
  }

  /** Each bin's least value. */
  final long[] lows;

  final int[] offsetBits;
  final int[] counts;

  /** For each value its narrow bin, and for each of those the bin that it is part of. */
  private final byte[] narrowOf;

  private final int[] joinedOf;

  Binning(Numbers numbers, boolean thorough) {
    int size = thorough ? THOROUGH_CUTS : CUTS;
    long[] cuts = cuts(numbers.sample(size * SAMPLES_PER_CUT), size);
    narrowOf = new byte[numbers.count()];
    int[] found = new int[size];
    long[] least = new long[size];
    long[] most = new long[size];
    Arrays.fill(least, Long.MAX_VALUE);
    Arrays.fill(most, Long.MIN_VALUE);
    for (int i = 0; i < narrowOf.length; i++) {
      long value = numbers.values[i];
      int bin = find(cuts, value);
      narrowOf[i] = (byte) bin;
      found[bin]++;
      least[bin] = value < least[bin] ? value : least[bin];
      most[bin] = value > most[bin] ? value : most[bin];
    }
    int[] used = IntStream.range(0, size).filter(bin -> found[bin] > 0).toArray();
    int[] ends = join(used, found, least, most, numbers.count());
    lows = new long[ends.length];
    offsetBits = new int[ends.length];
    counts = new int[ends.length];
    joinedOf = new int[size];
    for (int bin = 0, next = 0; bin < ends.length; bin++) {
      lows[bin] = least[used[next]];
      offsetBits[bin] = Numbers.bits(most[used[ends[bin] - 1]] - lows[bin]);
      for (; next < ends[bin]; next++) {
        joinedOf[used[next]] = bin;
        counts[bin] += found[used[next]];
      }
    }
  }

  /** The bin of the value at a position. */
  int binOf(int index) {
    return joinedOf[narrowOf[index] & 0xff];
  }

  /** The last cut that is not above the value, without a branch that could be mispredicted. */
  private static int find(long[] cuts, long value) {
    int at = 0;
    for (int half = cuts.length / 2; half > 0; half /= 2) {
      long distance = value - cuts[at + half];
      // The sign of the difference, as it would be if it could not overflow.
      long below = distance ^ ((value ^ cuts[at + half]) & (distance ^ value));
      at += half & ~(int) (below >> 63);
    }
    return at;
  }

  /**
   * Where the narrow bins start; the last cut is repeated to fill the array. A value counts for one
   * bin at most, however common it is, and one bin is left for what lies past each end of the
   * sample.
   */
  private static long[] cuts(long[] sample, int size) {
    int[] weights = new int[sample.length];
    int cap = Math.max(1, sample.length / size);
    long total = 0;
    for (int from = 0, to = 0; from < sample.length; from = to) {
      while (to < sample.length && sample[to] == sample[from]) {
        to++;
      }
      weights[from] = Math.min(cap, to - from);
      total += weights[from];
    }
    long[] cuts = new long[size];
    int count = 1;
    long passed = 0;
    for (int at = 0; at < sample.length; passed += weights[at++]) {
      if (weights[at] > 0 && passed * (size - 2) >= (count - 1) * total) {
        cuts[count++] = sample[at];
      }
    }
    long largest = sample[sample.length - 1];
    Arrays.fill(cuts, count, size, largest == Long.MAX_VALUE ? largest : largest + 1);
    return cuts;
  }

  /** Returns where each joined bin ends among the used narrow ones. */
  private static int[] join(int[] used, int[] found, long[] least, long[] most, int total) {
    double[] bits = new double[used.length + 1];
    int[] starts = new int[used.length + 1];
    double logOfTotal = log2(total);
    for (int end = 1; end <= used.length; end++) {
      bits[end] = Double.POSITIVE_INFINITY;
      long high = most[used[end - 1]];
      int count = 0;
      for (int start = end - 1; start >= 0; start--) {
        count += found[used[start]];
        int offset = Numbers.bits(high - least[used[start]]);
        double cost =
            bits[start] + LINE_BITS + offset + count * (offset + logOfTotal - log2(count));
        if (cost < bits[end]) {
          bits[end] = cost;
          starts[end] = start;
        }
      }
    }
    return IntStream.iterate(used.length, end -> end > 0, end -> starts[end]).sorted().toArray();
  }

  /** Good to a thousandth, quick, and the same on every machine. */
  static double log2(double number) {
    long mantissa = Double.doubleToRawLongBits(number) >>> 42;
    return Math.getExponent(number) + LOGS[(int) mantissa & (LOGS.length - 1)];
  }
}
