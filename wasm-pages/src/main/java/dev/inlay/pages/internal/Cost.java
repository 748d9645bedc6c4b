package dev.inlay.pages.internal;

import dev.inlay.pages.Goal;

/** What an encoding of some values takes: bytes in the file, and estimated time to decode. */
public record Cost(double bytes, double nanos) {
  public static final Cost ZERO = new Cost(0, 0);

  /** Halving the time is worth 32% more bytes. */
  private static final double TIME_WEIGHT = 0.4;

  /** For {@link Goal#SIZE}, it is worth 5%. */
  private static final double SLIGHT_TIME_WEIGHT = 0.07;

  /** Fetching and checking a stored byte. */
  private static final double NANOS_PER_BYTE = 0.5;

  // What a value takes however it is encoded. Savings that are small beside these count for little.
  private static final double BYTES_PER_VALUE = 0.01;
  private static final double NANOS_PER_VALUE = 1.5;

  public Cost plus(Cost other) {
    return new Cost(bytes + other.bytes, nanos + other.nanos);
  }

  public Cost times(double share) {
    return new Cost(bytes * share, nanos * share);
  }

  /**
   * Ranks encodings of the same values; lower is better. It is a product, so that it weighs the
   * share saved, and treats data that compresses a hundredfold like data that hardly does.
   */
  public double score(long values, Goal goal) {
    if (goal == Goal.SIZE) {
      return bytes * StrictMath.pow(nanos + NANOS_PER_VALUE * values, SLIGHT_TIME_WEIGHT);
    }
    return (bytes + BYTES_PER_VALUE * values)
        * StrictMath.pow(nanos + NANOS_PER_BYTE * bytes + NANOS_PER_VALUE * values, TIME_WEIGHT);
  }
}
