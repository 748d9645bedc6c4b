package dev.inlay.pages.cascade;

import java.util.Arrays;

/** The values that a scheme cannot store, with their positions. They overwrite what it decodes. */
final class Patches {
  private static final double NANOS = 3;

  private final Numbers source;
  private long[] gaps = new long[16];
  private long[] values = new long[16];
  private int count;
  private int last;

  Patches(Numbers source) {
    this.source = source;
  }

  /** Positions must ascend. */
  void add(int position) {
    if (count == gaps.length) {
      gaps = Arrays.copyOf(gaps, count * 2);
      values = Arrays.copyOf(values, count * 2);
    }
    gaps[count] = (long) position - last;
    values[count++] = source.values[position];
    last = position;
  }

  boolean isEmpty() {
    return count == 0;
  }

  Node over(Node base, Planner planner) {
    if (count == 0) {
      return base;
    }
    var node = new Node(Kind.PATCHED, NANOS * count);
    node.header.writeVarint(count);
    return node.child("base", base)
        .child("gaps", planner.child(Numbers.narrow(Arrays.copyOf(gaps, count))))
        .child("patches", planner.child(source.like(Arrays.copyOf(values, count))));
  }
}
