package dev.inlay.pages.sandbox.internal;

/** The arithmetic that the code of a {@link CountedLoop} calls before each strip of its trips. */
public final class Strips {
  private Strips() {}

  /**
   * The strip goes on while the counter is below this. It is at most {@code end}, and the counter
   * stays from 0 to the largest integer on the way. Where that cannot be, the strip is one trip.
   */
  public static int limit(int counter, int end, int step, int span) {
    int room = Integer.MAX_VALUE - step - counter;
    return (counter | room) < 0 ? Integer.MIN_VALUE : Math.min(end, counter + Math.min(room, span));
  }

  /** The body runs once before the counter is first tested. */
  public static int trips(int counter, int limit, int step) {
    return limit > counter ? (limit - counter + step - 1) / step : 1;
  }
}
