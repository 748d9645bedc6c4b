package dev.inlay.pages.cascade;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Ascending ranges that hold about as many of some numbers each. None is empty. */
final class NarrowBins {
  private static final int SAMPLES_PER_BIN = 8;

  final int[] counts;
  final long[] least;
  final long[] most;
  int size;

  private NarrowBins(int capacity) {
    counts = new int[capacity];
    least = new long[capacity];
    most = new long[capacity];
  }

  /** For numbers whose range is small enough to count each. */
  static NarrowBins counted(Numbers numbers, int capacity) {
    int[] times = new int[(int) (numbers.max - numbers.min) + 1];
    for (long value : numbers.values) {
      times[(int) (value - numbers.min)]++;
    }
    boolean[] starts = starts(times, numbers.count(), capacity);
    var bins = new NarrowBins(capacity);
    for (int at = 0; at < times.length; at++) {
      if (times[at] > 0) {
        bins.add(starts[at], times[at], numbers.min + at, numbers.min + at);
      }
    }
    return bins;
  }

  /** Cuts by a sample, with a bin for what lies past each of its ends. */
  static NarrowBins sampled(Numbers numbers, int capacity) {
    long[] sample = numbers.sample(capacity * SAMPLES_PER_BIN);
    int[] times = new int[sample.length];
    for (int at = 0, first = 0; at < sample.length; at++) {
      first = sample[at] == sample[first] ? first : at;
      times[first]++;
    }
    boolean[] starts = starts(times, sample.length, capacity - 2);
    LongStream.Builder found = LongStream.builder().add(Long.MIN_VALUE);
    IntStream.range(0, sample.length).filter(at -> starts[at]).forEach(at -> found.add(sample[at]));
    long largest = sample[sample.length - 1];
    long[] cuts = found.add(Math.max(largest, largest + 1)).build().toArray();

    var all = new NarrowBins(cuts.length);
    Arrays.fill(all.least, Long.MAX_VALUE);
    Arrays.fill(all.most, Long.MIN_VALUE);
    for (long value : numbers.values) {
      int bin = find(cuts, value);
      all.counts[bin]++;
      all.least[bin] = value < all.least[bin] ? value : all.least[bin];
      all.most[bin] = value > all.most[bin] ? value : all.most[bin];
    }
    var bins = new NarrowBins(cuts.length);
    for (int bin = 0; bin < cuts.length; bin++) {
      if (all.counts[bin] > 0) {
        bins.add(true, all.counts[bin], all.least[bin], all.most[bin]);
      }
    }
    return bins;
  }

  private void add(boolean startsBin, int count, long low, long high) {
    if (startsBin) {
      least[size++] = low;
    }
    counts[size - 1] += count;
    most[size - 1] = high;
  }

  /**
   * Takes how often each of some ascending values occurs, and marks those that start a bin. A
   * common value gets a bin to itself, and the rare ones share what is left.
   */
  private static boolean[] starts(int[] times, int total, int capacity) {
    int common = 2 * total / capacity + 1;
    long weight = 0;
    for (int each : times) {
      weight += Math.min(common, each);
    }
    boolean[] starts = new boolean[times.length];
    long passed = 0;
    boolean afterCommon = false;
    for (int at = 0, bins = 0; at < times.length && bins < capacity; at++) {
      if (times[at] > 0) {
        boolean isCommon = times[at] >= common;
        starts[at] = isCommon || afterCommon || passed * capacity >= bins * weight;
        bins += starts[at] ? 1 : 0;
        passed += Math.min(common, times[at]);
        afterCommon = isCommon;
      }
    }
    return starts;
  }

  /** The last cut that is not above the value, without a branch that could be mispredicted. */
  static int find(long[] cuts, long value) {
    int at = 0;
    for (int left = cuts.length; left > 1; left -= left >> 1) {
      long cut = cuts[at + (left >> 1)];
      long distance = value - cut;
      // The sign of the difference, as it would be if it could not overflow.
      long below = distance ^ ((value ^ cut) & (distance ^ value));
      at += (left >> 1) & ~(int) (below >> 63);
    }
    return at;
  }
}
