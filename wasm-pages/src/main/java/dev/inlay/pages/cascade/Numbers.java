package dev.inlay.pages.cascade;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Integers, or the bits of floats, in a lane of 32 or 64 bits. Narrow ones are sign-extended. */
final class Numbers implements PresentValues {
  private static final int SAMPLE = 255;

  final long[] values;
  final boolean wide;
  final boolean floats;
  final long min;
  final long max;

  /** The number of runs of equal neighbours. */
  final int runs;

  private long @Nullable [] sample;

  Numbers(long[] values, boolean wide, boolean floats) {
    this.values = values;
    this.wide = wide;
    this.floats = floats;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    int changes = 0;
    long previous = values.length == 0 ? 0 : values[0];
    for (long value : values) {
      low = value < low ? value : low;
      high = value > high ? value : high;
      changes += (int) (((value - previous) | (previous - value)) >>> 63);
      previous = value;
    }
    min = low;
    max = high;
    runs = changes + 1;
  }

  static Numbers of(ColumnVector dense) {
    long[] values = new long[dense.size()];
    int width = dense.type().width();
    for (int i = 0; i < values.length; i++) {
      values[i] =
          width == Long.BYTES
              ? dense.getLong(i)
              : width == Integer.BYTES ? dense.getInt(i) : dense.data()[dense.start(i)];
    }
    PhysicalType type = dense.type().physical();
    return new Numbers(
        values, width == Long.BYTES, type == PhysicalType.FLOAT || type == PhysicalType.DOUBLE);
  }

  static Numbers ofLevels(byte[] levels, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = levels[i] & 0xff;
    }
    return narrow(values);
  }

  /** Codes, lengths and positions. */
  static Numbers narrow(long[] values) {
    return new Numbers(values, false, false);
  }

  /** Other values of the same kind. */
  Numbers like(long[] others) {
    return new Numbers(others, wide, floats);
  }

  /** Integers in the same lane. */
  Numbers integers(long[] others) {
    return new Numbers(others, wide, false);
  }

  /** What the decoder's arithmetic makes of a result. */
  long wrap(long result) {
    return wide ? result : (int) result;
  }

  @Override
  public int count() {
    return values.length;
  }

  @Override
  public Numbers pick(int[] indexes) {
    return like(Arrays.stream(indexes).mapToLong(index -> values[index]).toArray());
  }

  @Override
  public int compare(int left, int right) {
    return Long.compare(values[left], values[right]);
  }

  int rangeBits() {
    return bits(max - min);
  }

  static int bits(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  /** A few values from all over, sorted. */
  long[] sample() {
    if (sample == null) {
      sample = sample(SAMPLE);
    }
    return sample;
  }

  /** At most so many values from all over, sorted. */
  long[] sample(int size) {
    long[] picked = new long[Math.min(size, values.length)];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values[samplePosition(i, picked.length, values.length)];
    }
    Arrays.sort(picked);
    return picked;
  }

  /** One position in each of {@code samples} strata, jittered so that periodic data is no trap. */
  static int samplePosition(int index, int samples, int count) {
    return (int) ((long) index * count / samples)
        + ((index * 0x9e3779b1) >>> 8) % (count / samples);
  }
}
