package dev.inlay.pages.cascade;

/**
 * The lowest byte of every value, then the next byte of every value, and so on. That is larger than
 * bit-packing, but gives Zstandard whole bytes to count and match. Outliers are patched.
 */
enum PlanesScheme implements Scheme<Numbers> {
  FROM_MINIMUM,
  /**
   * Distances from the median with the sign in the lowest bit, for values that cluster round it.
   */
  FOLDED;

  private static final int MIN_VALUES = 64;

  /**
   * A plane that only one value in so many needs is slower to read than patches, and no smaller.
   */
  private static final int RARE = 40;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    if (numbers.count() < MIN_VALUES || numbers.rangeBits() < 2) {
      return false;
    }
    long[] sample = numbers.sample();
    int middle = Numbers.bits(sample[sample.length * 3 / 4] - sample[sample.length / 4]);
    return this == FROM_MINIMUM
        || (numbers.rangeBits() > 8
            && middle < Numbers.bits(sample[sample.length / 2] - numbers.min));
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    long base = this == FOLDED ? numbers.sample()[numbers.sample().length / 2] : numbers.min;
    int count = numbers.count();
    long[] distances = new long[count];
    int[] needing = new int[Long.BYTES + 1];
    for (int i = 0; i < count; i++) {
      long distance = numbers.wrap(numbers.values[i] - base);
      distance = this == FOLDED ? (distance << 1) ^ (distance >> 63) : distance;
      distances[i] = numbers.wide ? distance : distance & 0xffffffffL;
      needing[(Numbers.bits(distances[i]) + 7) / 8]++;
    }
    int planes = planes(needing, planner.mayCascadeBelow(numbers) ? count / RARE : 0);
    var patches = new Patches(numbers);
    for (int i = 0; planes < Long.BYTES && i < count; i++) {
      if (distances[i] >>> (planes * Byte.SIZE) != 0) {
        patches.add(i);
        distances[i] = 0;
      }
    }
    byte[] body = new byte[planes * count];
    for (int plane = 0; plane < planes; plane++) {
      for (int i = 0; i < count; i++) {
        body[plane * count + i] = (byte) (distances[i] >>> (plane * Byte.SIZE));
      }
    }
    var node = new Node(Kind.PLANES, count * (0.6 + 0.1 * planes));
    node.header.writeZigzag(base).writeByte(planes).writeByte(this == FOLDED ? 1 : 0);
    return patches.over(node.body(body, planes), planner);
  }

  /** The fewest planes that hold all but so many values, from how many need each number. */
  private static int planes(int[] needing, int mostPatches) {
    int planes = Long.BYTES;
    for (int patches = needing[planes]; planes > 1 && patches <= mostPatches; ) {
      patches += needing[--planes];
    }
    return planes;
  }
}
