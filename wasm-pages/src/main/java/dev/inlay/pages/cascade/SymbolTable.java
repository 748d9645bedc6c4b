package dev.inlay.pages.cascade;

import java.util.Arrays;

/** A fixed set of symbols that finds the longest one at any place in a text. */
final class SymbolTable {
  /** What {@link #tokenize} gives for a byte that starts no symbol: this plus the byte. */
  static final int LITERAL = 4096;

  private static final int NONE = -1;

  final Texts symbols;

  // A trie. States 0 to 255 are the first bytes; later edges are hashed as (state, byte, target).
  private final long[] edges;
  private final short[] codes;
  private final int shift;

  SymbolTable(Texts symbols) {
    this.symbols = symbols;
    int bits = Numbers.bits(symbols.byteCount() + 16L);
    edges = new long[1 << bits];
    shift = Integer.SIZE - bits;
    codes = new short[256 + symbols.byteCount()];
    Arrays.fill(codes, (short) NONE);
    for (int first = 0; first < 256; first++) {
      codes[first] = (short) (LITERAL + first);
    }
    int states = 256;
    for (int code = 0; code < symbols.count(); code++) {
      int state = symbols.bytes[symbols.offsets[code]] & 0xff;
      for (int at = symbols.offsets[code] + 1; at < symbols.offsets[code + 1]; at++) {
        int key = key(state, symbols.bytes[at]);
        int slot = find(key);
        if (edges[slot] == 0) {
          edges[slot] = ((long) states++ << Integer.SIZE) | key;
        }
        state = (int) (edges[slot] >>> Integer.SIZE);
      }
      codes[state] = (short) code;
    }
  }

  private static int key(int state, byte next) {
    return (state << Byte.SIZE) | (next & 0xff);
  }

  /** The edge's slot, or the empty one where it would go. */
  private int find(int key) {
    int slot = (key * 0x9e3779b1) >>> shift;
    while (edges[slot] != 0 && (int) edges[slot] != key) {
      slot = (slot + 1) & (edges.length - 1);
    }
    return slot;
  }

  /** Splits a string greedily into symbols. Appends their codes, and returns the new count. */
  int tokenize(byte[] text, int from, int to, short[] tokens, int count) {
    int next = count;
    for (int at = from; at < to; ) {
      int state = text[at++] & 0xff;
      short code = codes[state];
      for (int ahead = at; ahead < to; ) {
        long edge = edges[find(key(state, text[ahead++]))];
        if (edge == 0) {
          break;
        }
        state = (int) (edge >>> Integer.SIZE);
        if (codes[state] != NONE) {
          code = codes[state];
          at = ahead;
        }
      }
      tokens[next++] = code;
    }
    return next;
  }
}
