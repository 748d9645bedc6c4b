package dev.inlay.pages.cascade;

import java.util.Arrays;
import java.util.BitSet;

/** A fixed set of symbols that finds the longest one at any place in a text. */
final class SymbolTable {
  /** What {@link #tokenize} gives for a byte that starts no symbol: this plus the byte. */
  static final int LITERAL = 4096;

  private static final int BYTE_VALUES = 256;
  private static final int LABEL_MASK = 0x1ff;
  private static final int LENGTH_SHIFT = 9;
  private static final int LENGTH_MASK = 0x7f;
  private static final int CODE_SHIFT = 16;
  private static final int BASE_SHIFT = 32;

  /** No node has this base, so every lookup from it fails. */
  private static final int LEAF = 1;

  final Texts symbols;

  /**
   * A double-array trie. A node's child for a byte is the cell at its base plus that byte, and no
   * two nodes share a base. A cell holds its byte plus one, the length and code of the longest
   * symbol on the path to it, and its own base. The root's base is 0.
   */
  private long[] cells = new long[4 * BYTE_VALUES];

  /** The symbols must be distinct, not empty, and in ascending order. */
  SymbolTable(Texts symbols) {
    this.symbols = symbols;
    var bases = new BitSet();
    var taken = new BitSet();
    bases.set(0, LEAF + 1);
    taken.set(0, BYTE_VALUES);
    for (int first = 0, from = 0; first < BYTE_VALUES; first++) {
      int to = groupEnd(from, symbols.count(), 0, first);
      place(first, first, LITERAL + first, from, to, 1, bases, taken);
      from = to;
    }
  }

  /**
   * Fills the cell of the node whose path is the first {@code depth} bytes of a range of symbols.
   */
  private void place(
      int cell, int label, int inherited, int from, int to, int depth, BitSet bases, BitSet taken) {
    boolean isSymbol = from < to && symbols.length(from) == depth;
    int code = isSymbol ? from : inherited;
    int first = isSymbol ? from + 1 : from;
    int base = first == to ? LEAF : claimBase(first, to, depth, bases, taken);
    int length = code >= LITERAL ? 1 : symbols.length(code);
    cells[cell] =
        ((long) base << BASE_SHIFT)
            | ((long) code << CODE_SHIFT)
            | ((long) length << LENGTH_SHIFT)
            | (label + 1);
    while (first < to) {
      int next = byteAt(first, depth);
      int end = groupEnd(first, to, depth, next);
      place(base + next, next, code, first, end, depth + 1, bases, taken);
      first = end;
    }
  }

  /** Finds an unused base at which all of a node's children land on free cells, and takes them. */
  private int claimBase(int from, int to, int depth, BitSet bases, BitSet taken) {
    int lowest = byteAt(from, depth);
    // Gaps far behind are mostly unusable, and trying them all would take quadratic time.
    int cell = Math.max(BYTE_VALUES, taken.length() - BYTE_VALUES / 2);
    for (boolean fits = false; !fits; cell++) {
      cell = taken.nextClearBit(cell);
      fits = !bases.get(cell - lowest);
      for (int symbol = from; fits && symbol < to; symbol++) {
        fits = !taken.get(cell - lowest + byteAt(symbol, depth));
      }
    }
    int base = cell - 1 - lowest;
    bases.set(base);
    for (int symbol = from; symbol < to; symbol++) {
      taken.set(base + byteAt(symbol, depth));
    }
    if (base + BYTE_VALUES > cells.length) {
      cells = Arrays.copyOf(cells, (base + BYTE_VALUES) * 3 / 2);
    }
    return base;
  }

  private int groupEnd(int from, int to, int depth, int value) {
    int end = from;
    while (end < to && byteAt(end, depth) == value) {
      end++;
    }
    return end;
  }

  private int byteAt(int symbol, int depth) {
    return symbols.bytes[symbols.offsets[symbol] + depth] & 0xff;
  }

  /** Splits a string greedily into symbols. Appends their codes, and returns the new count. */
  int tokenize(byte[] text, int from, int to, short[] tokens, int count) {
    long[] trie = cells;
    int next = count;
    for (int at = from; at < to; ) {
      long node = trie[text[at] & 0xff];
      for (int ahead = at + 1; ahead < to; ahead++) {
        int value = text[ahead] & 0xff;
        long child = trie[(int) (node >>> BASE_SHIFT) + value];
        if (((int) child & LABEL_MASK) != value + 1) {
          break;
        }
        node = child;
      }
      tokens[next++] = (short) (node >>> CODE_SHIFT);
      at += ((int) node >>> LENGTH_SHIFT) & LENGTH_MASK;
    }
    return next;
  }
}
