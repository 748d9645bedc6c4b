package dev.inlay.tables.internal;

import java.util.BitSet;

/** A file's deleted rows, and how the others are numbered without them. Thread-safe. */
final class DeletedRows {
  private final long[] words;

  /** How many are deleted before each word, and last in all. */
  private final int[] before;

  DeletedRows(BitSet positions) {
    words = positions.toLongArray();
    before = new int[words.length + 1];
    for (int word = 0; word < words.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(words[word]);
    }
  }

  boolean contains(long position) {
    long word = position >>> 6;
    return word < words.length && (words[(int) word] >>> position & 1) != 0;
  }

  /** The number, among the live rows, of the one at this position. */
  long liveNumber(long position) {
    int word = (int) Math.min(position >>> 6, words.length);
    int inWord = word == words.length ? 0 : Long.bitCount(words[word] & ~(-1L << position));
    return position - before[word] - inWord;
  }

  /** The positions of the live rows with these ascending numbers. */
  long[] positions(long[] numbers) {
    long[] positions = new long[numbers.length];
    long position = 0;
    for (int i = 0; i < numbers.length; i++) {
      for (long gap; (gap = numbers[i] - liveNumber(position)) > 0 || contains(position); ) {
        position += Math.max(1, gap);
      }
      positions[i] = position;
    }
    return positions;
  }
}
