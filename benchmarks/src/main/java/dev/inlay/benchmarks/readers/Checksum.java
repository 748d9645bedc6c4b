package dev.inlay.benchmarks.readers;

import com.google.common.hash.Hashing;

/**
 * A digest of a table's non-null values that depends on the column of each value but not on the
 * order of rows. Integers of any width, dates and unscaled decimals count as a {@code long}, and
 * floats as their bits.
 */
public final class Checksum {
  private long values;
  private long sum;

  public void add(int column, long value) {
    long mixed = (value + 1) * 0x9e3779b97f4a7c15L + column;
    mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
    sum += mixed ^ (mixed >>> 32);
    values++;
  }

  public void add(int column, byte[] bytes, int offset, int length) {
    add(column, Hashing.farmHashFingerprint64().hashBytes(bytes, offset, length).asLong());
  }

  public void add(int column, byte[] bytes) {
    add(column, bytes, 0, bytes.length);
  }

  /** The digest, to compare with another's. */
  public String value() {
    return "%d values, %016x".formatted(values, sum);
  }
}
