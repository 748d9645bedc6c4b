package dev.inlay.pages.cascade;

import org.jspecify.annotations.Nullable;

/** Values that a formula gives: one constant, or a start and a step. Patches cover the others. */
enum SequenceScheme implements Scheme<Numbers> {
  CONSTANT,
  SEQUENCE,
  /** The commonest value, with patches. */
  SPARSE,
  /** A sequence with patches. Only used when forced: deltas do better on one that is broken. */
  PATCHED_SEQUENCE;

  private static final double NANOS = 0.3;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    if (this != SPARSE) {
      return true;
    }
    // Only a majority value pays, and that is the median.
    long[] sample = numbers.sample();
    int share = 0;
    for (long value : sample) {
      share += value == sample[sample.length / 2] ? 1 : 0;
    }
    return planner.mayCascade(this, numbers) && share * 10 >= sample.length * 7;
  }

  @Override
  public @Nullable Node encode(Numbers numbers, Planner planner) {
    long[] values = numbers.values;
    long base = this == SPARSE ? numbers.sample()[numbers.sample().length / 2] : values[0];
    long step =
        this == CONSTANT || this == SPARSE || values.length < 2
            ? 0
            : numbers.wrap(values[1] - base);
    var patches = new Patches(numbers);
    for (int i = 0; i < values.length; i++) {
      if (values[i] != numbers.wrap(base + step * i)) {
        if (this == CONSTANT || this == SEQUENCE) {
          return null;
        }
        patches.add(i);
      }
    }
    var formula = new Node(step == 0 ? Kind.CONSTANT : Kind.SEQUENCE, NANOS * values.length);
    formula.header.writeZigzag(base);
    if (step != 0) {
      formula.header.writeZigzag(step);
    }
    Node node = patches.over(formula, planner);
    return this == SPARSE && !patches.isEmpty() ? node.label("sparse") : node;
  }
}
