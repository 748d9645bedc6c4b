package dev.inlay.pages.cascade;

/** Runs of equal values. The decoder sums their lengths into run ends, which it can search. */
enum RunsScheme implements Scheme<Numbers> {
  INSTANCE;

  @Override
  public boolean isPromising(Numbers numbers, Planner planner) {
    return planner.mayCascade(this, numbers) && numbers.runs * 5L <= numbers.count() * 3L;
  }

  @Override
  public Node encode(Numbers numbers, Planner planner) {
    long[] values = new long[numbers.runs];
    long[] lengths = new long[numbers.runs];
    int run = 0;
    values[0] = numbers.values[0];
    for (long value : numbers.values) {
      if (value != values[run]) {
        values[++run] = value;
      }
      lengths[run]++;
    }
    var node = new Node(Kind.RUNS, 0.2 * numbers.count() + 3.5 * numbers.runs);
    node.header.writeVarint(numbers.runs);
    return node.child("lengths", planner.child(Numbers.narrow(lengths)))
        .child("runs", planner.child(numbers.like(values)));
  }
}
