package dev.inlay.arrow.internal;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The slots of a column part of the way from the schema's root to a leaf.
 *
 * @param targets for each slot, its position in the current Arrow vector; or, once it has met a
 *     null or an empty list, the bitwise complement of its definition level
 */
record Slots(int[] targets, byte[] repetition) {
  static Slots ofRows(int rows) {
    return new Slots(IntStream.range(0, rows).toArray(), new byte[rows]);
  }

  /** Sends each slot that is still going to a new position, or ends it. */
  Slots map(IntUnaryOperator step) {
    int[] next = new int[targets.length];
    for (int slot = 0; slot < next.length; slot++) {
      next[slot] = targets[slot] < 0 ? targets[slot] : step.applyAsInt(targets[slot]);
    }
    return new Slots(next, repetition);
  }

  /** Gives each list one slot per element; an empty list ends at {@code emptyLevel}. */
  Slots expand(IntUnaryOperator start, IntUnaryOperator end, int elementLevel, int emptyLevel) {
    int size = 0;
    for (int target : targets) {
      int elements = target < 0 ? 0 : end.applyAsInt(target) - start.applyAsInt(target);
      size = Math.addExact(size, Math.max(1, elements));
    }
    int[] next = new int[size];
    byte[] levels = new byte[size];
    for (int slot = 0, at = 0; slot < targets.length; slot++) {
      int target = targets[slot];
      int first = target < 0 ? 0 : start.applyAsInt(target);
      int last = target < 0 ? 0 : end.applyAsInt(target);
      levels[at] = repetition[slot];
      next[at++] = target < 0 ? target : first < last ? first : ~emptyLevel;
      for (int element = first + 1; element < last; element++) {
        levels[at] = (byte) elementLevel;
        next[at++] = element;
      }
    }
    return new Slots(next, levels);
  }

  /** The finished column, with each slot's value taken from a whole leaf vector. */
  ColumnVector gather(ColumnVector values, ColumnType type) {
    var builder = new VectorBuilder(type);
    for (int slot = 0; slot < targets.length; slot++) {
      int target = targets[slot];
      int level = repetition[slot] & 0xff;
      if (target < 0) {
        builder.addNull(level, ~target);
      } else {
        builder.addBytes(level, values.data(), values.start(target), values.length(target));
      }
    }
    return builder.view();
  }
}
