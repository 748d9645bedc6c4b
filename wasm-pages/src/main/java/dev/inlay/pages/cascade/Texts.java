package dev.inlay.pages.cascade;

import dev.inlay.pages.ColumnVector;
import java.util.Arrays;

/** Byte strings, back to back in one array. */
final class Texts implements PresentValues {
  final byte[] bytes;

  /** One more than there are strings; the first need not be 0. */
  final int[] offsets;

  /** The column's width if it has one, otherwise 0. */
  final int width;

  Texts(byte[] bytes, int[] offsets, int width) {
    this.bytes = bytes;
    this.offsets = offsets;
    this.width = width;
  }

  static Texts of(ColumnVector dense) {
    int[] offsets = new int[dense.size() + 1];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = dense.start(i);
    }
    return new Texts(dense.data(), offsets, dense.type().width());
  }

  @Override
  public int count() {
    return offsets.length - 1;
  }

  int length(int index) {
    return offsets[index + 1] - offsets[index];
  }

  int byteCount() {
    return offsets[count()] - offsets[0];
  }

  /** Where each string ends, counted from the start of the first. */
  long[] ends() {
    long[] ends = new long[count()];
    Arrays.setAll(ends, index -> offsets[index + 1] - offsets[0]);
    return ends;
  }

  @Override
  public int compare(int left, int right) {
    return Arrays.compareUnsigned(
        bytes, offsets[left], offsets[left + 1], bytes, offsets[right], offsets[right + 1]);
  }

  @Override
  public Texts pick(int[] indexes) {
    int[] ends = new int[indexes.length + 1];
    for (int i = 0; i < indexes.length; i++) {
      ends[i + 1] = ends[i] + length(indexes[i]);
    }
    byte[] picked = new byte[ends[indexes.length]];
    for (int i = 0; i < indexes.length; i++) {
      System.arraycopy(bytes, offsets[indexes[i]], picked, ends[i], length(indexes[i]));
    }
    return new Texts(picked, ends, width);
  }

  /** At most so many strings, from all over. */
  Texts sample(int size) {
    int[] picked = new int[Math.min(size, count())];
    Arrays.setAll(picked, index -> Numbers.samplePosition(index, picked.length, count()));
    return pick(picked);
  }

  /** A node for these strings, with the two sizes that every such node starts with. */
  Node newNode(Kind kind, double nanos) {
    int longest = 0;
    for (int i = 0; i < count(); i++) {
      longest = Math.max(longest, length(i));
    }
    var node = new Node(kind, nanos);
    node.header.writeVarint(longest).writeVarint(byteCount());
    return node;
  }
}
