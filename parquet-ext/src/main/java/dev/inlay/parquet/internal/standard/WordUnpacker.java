package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;

/**
 * Unpacks codes with a loop for each range of widths, which gets as many as it can from one load.
 * Codes are stored and tested in pairs: a borrow between two needs a fault in the lower one.
 */
final class WordUnpacker implements CodeUnpacker {
  private static final long SIGNS = 0x8000000080000000L;
  private static final long BOTH = 0x100000001L;

  @Override
  public boolean unpack(
      byte[] packed, int start, int width, byte[] target, int at, int end, int max) {
    long maxes = Integer.toUnsignedLong(max) * BOTH;
    long signs =
        width <= 8
            ? byEights(packed, start, width, target, at, end, maxes)
            : width <= 15
                ? byFours(packed, start, width, target, at, end, maxes)
                : singly(packed, start, width, target, at, end, maxes);
    return (signs & SIGNS) == 0;
  }

  private static long byEights(
      byte[] packed, int start, int width, byte[] target, int at, int end, long maxes) {
    long mask = ((1L << width) - 1) * BOTH;
    long signs = 0;
    for (int to = at, from = start; to < end; to += 32, from += width) {
      long word = Bytes.getLong(packed, from);
      long first = pair(word, width);
      long second = pair(word >>> (4 * width), width);
      signs |= maxes - put(target, to, first & mask);
      signs |= maxes - put(target, to + 8, (first >>> (2 * width)) & mask);
      signs |= maxes - put(target, to + 16, second & mask);
      signs |= maxes - put(target, to + 24, (second >>> (2 * width)) & mask);
    }
    return signs;
  }

  private static long byFours(
      byte[] packed, int start, int width, byte[] target, int at, int end, long maxes) {
    long mask = ((1L << width) - 1) * BOTH;
    long signs = 0;
    for (int to = at, from = start; to < end; to += 32, from += width) {
      long word = Bytes.getLong(packed, from);
      signs |= maxes - put(target, to, pair(word, width) & mask);
      signs |= maxes - put(target, to + 8, pair(word >>> (2 * width), width) & mask);
      word = Bytes.getLong(packed, from + (width >>> 1)) >>> (4 * (width & 1));
      signs |= maxes - put(target, to + 16, pair(word, width) & mask);
      signs |= maxes - put(target, to + 24, pair(word >>> (2 * width), width) & mask);
    }
    return signs;
  }

  private static long singly(
      byte[] packed, int start, int width, byte[] target, int at, int end, long maxes) {
    long signs = 0;
    long bit = start * 8L;
    for (int to = at; to < end; to += 8, bit += 2L * width) {
      long pair =
          PackedBits.at(packed, bit, width) | PackedBits.at(packed, bit + width, width) << 32;
      signs |= pair | (maxes - put(target, to, pair));
    }
    return signs;
  }

  private static long pair(long word, int width) {
    return (word & 0xffffffffL) | (word >>> width) << 32;
  }

  private static long put(byte[] target, int to, long pair) {
    Bytes.putLong(target, to, pair);
    return pair;
  }
}
