package dev.inlay.parquet.internal.scan;

import dev.inlay.parquet.internal.read.Rows;
import java.util.Arrays;

/** Any set of a row group's rows, as ascending ranges. It is not changed once it has been built. */
final class RowRanges {
  /** Each range's first row, followed by the row after its last. */
  private long[] edges = new long[4];

  private int size;

  static RowRanges of(long start, long end) {
    var ranges = new RowRanges();
    ranges.add(start, end);
    return ranges;
  }

  /** Adds a range that starts no earlier than the last one did. */
  void add(long start, long end) {
    if (start >= end) {
      return;
    }
    if (size > 0 && start <= edges[size - 1]) {
      edges[size - 1] = Math.max(end, edges[size - 1]);
      return;
    }
    if (size == edges.length) {
      edges = Arrays.copyOf(edges, 2 * size);
    }
    edges[size++] = start;
    edges[size++] = end;
  }

  boolean isEmpty() {
    return size == 0;
  }

  long count() {
    return count(0, Long.MAX_VALUE);
  }

  /** How many of the rows lie from {@code start} up to {@code end}. */
  long count(long start, long end) {
    long count = 0;
    for (int at = firstEndingAfter(start); at < size && edges[at] < end; at += 2) {
      count += Math.min(end, edges[at + 1]) - Math.max(start, edges[at]);
    }
    return count;
  }

  RowRanges intersect(RowRanges other) {
    var both = new RowRanges();
    int mine = other.isEmpty() ? size : firstEndingAfter(other.edges[0]);
    for (int theirs = 0; mine < size && theirs < other.size; ) {
      both.add(
          Math.max(edges[mine], other.edges[theirs]),
          Math.min(edges[mine + 1], other.edges[theirs + 1]));
      if (edges[mine + 1] < other.edges[theirs + 1]) {
        mine += 2;
      } else {
        theirs += 2;
      }
    }
    return both;
  }

  RowRanges union(RowRanges other) {
    var either = new RowRanges();
    for (int mine = 0, theirs = 0; mine < size || theirs < other.size; ) {
      if (theirs == other.size || (mine < size && edges[mine] < other.edges[theirs])) {
        either.add(edges[mine], edges[mine + 1]);
        mine += 2;
      } else {
        either.add(other.edges[theirs], other.edges[theirs + 1]);
        theirs += 2;
      }
    }
    return either;
  }

  /** Sets the target to the first rows from {@code start} on that lie within {@code span} rows. */
  void window(long start, int span, Rows target) {
    int at = firstEndingAfter(start);
    if (at == size) {
      target.setRun(start, 0);
      return;
    }
    long first = Math.max(start, edges[at]);
    long end = first + Math.min(span, edges[size - 1] - first);
    if (at + 2 == size || edges[at + 2] >= end) {
      target.setRun(first, (int) (Math.min(end, edges[at + 1]) - first));
      return;
    }
    int[] offsets = target.room((int) count(first, end));
    int count = 0;
    for (; at < size && edges[at] < end; at += 2) {
      for (long row = Math.max(first, edges[at]); row < Math.min(end, edges[at + 1]); row++) {
        offsets[count++] = (int) (row - first);
      }
    }
    target.setList(first, count);
  }

  private int firstEndingAfter(long row) {
    int found = Arrays.binarySearch(edges, 0, size, row);
    return (found >= 0 ? found + 1 : -found - 1) & ~1;
  }
}
