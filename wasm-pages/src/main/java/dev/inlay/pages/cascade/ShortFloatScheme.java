package dev.inlay.pages.cascade;

/**
 * Floats that came from a narrower format, such as half precision or bfloat16, so that their low
 * bits are 0. Those bits go, and the sign moves to the bottom, which leaves a short, dense number.
 */
enum ShortFloatScheme implements Scheme<Numbers> {
  INSTANCE;

  private static final int LEAST_SHIFT = 8;
  private static final double NANOS = 0.2;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    return numbers.floats
        && planner.mayCascade(this, numbers)
        && numbers.runs * 2 > numbers.count()
        && shift(numbers, numbers.sample()) >= LEAST_SHIFT;
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    int shift = shift(numbers, numbers.sample());
    long magnitude = numbers.wide ? Long.MAX_VALUE : Integer.MAX_VALUE;
    var patches = new Patches(numbers);
    long[] folded = new long[numbers.count()];
    for (int i = 0; i < folded.length; i++) {
      long value = numbers.values[i];
      folded[i] = numbers.wrap(((value & magnitude) >>> shift << 1) | (value >>> 63));
      if ((value & ((1L << shift) - 1)) != 0) {
        patches.add(i);
      }
    }
    var node = new Node(Kind.SHORT_FLOAT, NANOS * folded.length);
    node.header.writeByte(shift);
    // The exponent is then in a byte of its own, where Zstandard finds all there is to gain.
    return patches.over(
        node.child("folded", planner.child(numbers.integers(folded), PlanesScheme.FROM_MINIMUM)),
        planner);
  }

  /** How many low bits are 0 in all these floats. */
  private static int shift(Numbers lane, long[] floats) {
    long used = 1L << (lane.wide ? 52 : 23);
    for (long bits : floats) {
      used |= bits;
    }
    return Long.numberOfTrailingZeros(used);
  }
}
