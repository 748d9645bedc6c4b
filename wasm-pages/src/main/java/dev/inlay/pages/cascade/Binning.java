package dev.inlay.pages.cascade;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Cuts some numbers into the ascending bins that store them in the fewest bits. It starts from
 * {@link NarrowBins}, and joins neighbours by dynamic programming.
 */
final class Binning {
  private static final int CUTS = 64;
  private static final int THOROUGH_CUTS = 256;
  private static final int MIN_CUTS = 16;
  private static final int VALUES_PER_CUT = 64;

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

  /** About what the values and the bins' lines take. */
  final double bits;

  Binning(Numbers numbers, boolean thorough) {
    int most =
        Math.min(thorough ? THOROUGH_CUTS : CUTS, MIN_CUTS + numbers.count() / VALUES_PER_CUT);
    NarrowBins narrow =
        numbers.rangeBits() <= Numbers.bits(numbers.count()) + 1
            ? NarrowBins.counted(numbers, most)
            : NarrowBins.sampled(numbers, most);
    double[] cheapest = new double[narrow.size + 1];
    int[] starts = join(narrow, numbers.count(), cheapest);
    bits = cheapest[narrow.size];
    int[] ends =
        IntStream.iterate(narrow.size, end -> end > 0, end -> starts[end]).sorted().toArray();
    lows = new long[ends.length];
    offsetBits = new int[ends.length];
    counts = new int[ends.length];
    for (int bin = 0; bin < ends.length; bin++) {
      int start = starts[ends[bin]];
      lows[bin] = narrow.least[start];
      offsetBits[bin] = Numbers.bits(narrow.most[ends[bin] - 1] - lows[bin]);
      counts[bin] = Arrays.stream(narrow.counts, start, ends[bin]).sum();
    }
  }

  /** Each value's bin. */
  int[] binsOf(Numbers numbers) {
    int[] bins = new int[numbers.count()];
    Arrays.setAll(bins, index -> NarrowBins.find(lows, numbers.values[index]));
    return bins;
  }

  /** For each number of narrow bins, finds their fewest bits and where their last bin starts. */
  private static int[] join(NarrowBins narrow, int total, double[] bits) {
    int[] starts = new int[narrow.size + 1];
    double logOfTotal = log2(total);
    for (int end = 1; end <= narrow.size; end++) {
      bits[end] = Double.POSITIVE_INFINITY;
      int count = 0;
      for (int start = end - 1; start >= 0; start--) {
        count += narrow.counts[start];
        int offset = Numbers.bits(narrow.most[end - 1] - narrow.least[start]);
        double cost =
            bits[start] + LINE_BITS + offset + count * (offset + logOfTotal - log2(count));
        if (cost < bits[end]) {
          bits[end] = cost;
          starts[end] = start;
        }
      }
    }
    return starts;
  }

  /** Good to a thousandth, quick, and the same on every machine. */
  static double log2(double number) {
    long mantissa = Double.doubleToRawLongBits(number) >>> 42;
    return Math.getExponent(number) + LOGS[(int) mantissa & (LOGS.length - 1)];
  }
}
