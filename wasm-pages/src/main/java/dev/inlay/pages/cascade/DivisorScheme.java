package dev.inlay.pages.cascade;

/** Values that are a base plus a multiple of one number, such as whole seconds in microseconds. */
enum DivisorScheme implements Scheme<Numbers> {
  INSTANCE;

  private static final double NANOS = 0.4;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    return planner.mayCascade(this, numbers)
        && divisor(numbers.sample(), numbers.min) > 1
        && divisor(numbers.values, numbers.min) > 1;
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    long divisor = divisor(numbers.values, numbers.min);
    long[] quotients = new long[numbers.count()];
    for (int i = 0; i < quotients.length; i++) {
      quotients[i] = numbers.wrap(divide(numbers.values[i] - numbers.min, divisor));
    }
    var node = new Node(Kind.DIVISOR, NANOS * quotients.length);
    node.header.writeZigzag(numbers.min).writeVarint(divisor);
    return node.child("multiples", planner.child(numbers.integers(quotients)));
  }

  /** The greatest common divisor of the unsigned distances from the base; 1 if all are 0. */
  private static long divisor(long[] values, long base) {
    long divisor = 0;
    for (int i = 0; i < values.length && divisor != 1; i++) {
      long larger = values[i] - base;
      while (divisor != 0) {
        long rest = larger - divide(larger, divisor) * divisor;
        larger = divisor;
        divisor = rest;
      }
      divisor = larger;
    }
    return divisor == 0 ? 1 : divisor;
  }

  private static long divide(long dividend, long divisor) {
    return (dividend | divisor) >= 0 ? dividend / divisor : Long.divideUnsigned(dividend, divisor);
  }
}
