package dev.inlay.pages.cascade;

/**
 * ALP-RD, for floats that use all their digits: the sign, exponent and first bits take few values
 * and go on to a cascade of their own, and the rest is bit-packed.
 */
enum AlpRdScheme implements Scheme<Numbers> {
  INSTANCE;

  private static final int MAX_HIGH_BITS = 16;
  private static final int MIN_HIGH_BITS = 8;
  private static final double NANOS = 0.5;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    return numbers.floats
        && planner.mayCascade(this, numbers)
        && numbers.runs * 2 > numbers.count()
        && !GridScheme.INSTANCE.isPromising(numbers, planner);
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    int shift = shift(numbers);
    long lane = numbers.wide ? -1 : 0xffffffffL;
    long[] high = new long[numbers.count()];
    long[] low = new long[numbers.count()];
    for (int i = 0; i < high.length; i++) {
      high[i] = (numbers.values[i] & lane) >>> shift;
      low[i] = numbers.values[i] & ((1L << shift) - 1);
    }
    var node = new Node(Kind.ALP_RD, NANOS * high.length);
    node.header.writeByte(shift);
    return node.child("high", planner.child(numbers.integers(high)))
        .child("low", BitpackScheme.pack(low, 0, shift));
  }

  /** The cut at which the low bits plus a code for the high ones are shortest. */
  private static int shift(Numbers numbers) {
    long[] sorted = numbers.sample();
    int lane = numbers.wide ? Long.SIZE : Integer.SIZE;
    int best = 0;
    int bestBits = Integer.MAX_VALUE;
    for (int shift = lane - MIN_HIGH_BITS; shift >= lane - MAX_HIGH_BITS; shift--) {
      int others = 0;
      for (int i = 1; i < sorted.length; i++) {
        others += sorted[i] >> shift == sorted[i - 1] >> shift ? 0 : 1;
      }
      if (shift + Numbers.bits(others) < bestBits && (others < sorted.length / 4 || best == 0)) {
        best = shift;
        bestBits = shift + Numbers.bits(others);
      }
    }
    return best;
  }
}
