package dev.inlay.pages.cascade;

/** Steps between neighbours, with a checkpoint per stretch so that decoding can start anywhere. */
enum DeltaScheme implements Scheme<Numbers> {
  INSTANCE;

  private static final int STRETCH = 512;
  private static final int PROBES = 128;
  private static final double NANOS = 0.5;

  /** Promising if a typical step is shorter than a typical distance between two values. */
  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    // A grid's own steps are shorter than those between its values' bits.
    if (!planner.mayCascade(this, numbers) || GridScheme.INSTANCE.isPromising(numbers, planner)) {
      return false;
    }
    long[] values = numbers.values;
    int probes = Math.min(PROBES, values.length - 1);
    int saved = 0;
    for (int i = 0; i < probes; i++) {
      int at = Numbers.samplePosition(i, probes, values.length - 1);
      long far = values[(at + values.length * 3 / 8) % values.length];
      saved +=
          Numbers.bits(Math.abs(far - values[at]))
              - Numbers.bits(Math.abs(values[at + 1] - values[at]));
    }
    return saved * 2 > probes;
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    long[] values = numbers.values;
    long[] steps = new long[values.length];
    for (int i = 1; i < values.length; i++) {
      steps[i] = numbers.wrap(values[i] - values[i - 1]);
    }
    steps[0] = steps[Math.min(1, values.length - 1)]; // Any step will do; this one is no outlier.
    long[] checkpoints = new long[(values.length + STRETCH - 1) / STRETCH];
    for (int stretch = 0; stretch < checkpoints.length; stretch++) {
      checkpoints[stretch] = numbers.wrap(values[stretch * STRETCH] - steps[stretch * STRETCH]);
    }
    return new Node(Kind.DELTA, NANOS * values.length)
        .child("checkpoints", planner.child(numbers.integers(checkpoints)))
        .child("steps", planner.child(numbers.integers(steps)));
  }
}
