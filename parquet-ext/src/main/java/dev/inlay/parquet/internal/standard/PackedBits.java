package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;

/**
 * Unpacks numbers of one width, stored from the lowest bit up. The array must extend {@link
 * PageBytes#SLACK} bytes past them.
 */
final class PackedBits {
  private PackedBits() {}

  /** One number of up to 56 bits. */
  static long at(byte[] packed, long bit, int width) {
    return (Bytes.getLong(packed, (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << width) - 1);
  }

  /** Writes codes as little-endian integers, and returns whether none is above {@code max}. */
  static boolean toCodes(
      CodeUnpacker unpacker,
      byte[] packed,
      long bit,
      int width,
      byte[] target,
      int at,
      int count,
      int max) {
    // A group can start at any code that starts a byte.
    int lead = 0;
    while (lead < count && ((bit + (long) lead * width) & 7) != 0) {
      lead++;
    }
    int tail = lead + ((count - lead) & ~7);
    int start = (int) ((bit + (long) lead * width) >>> 3);
    return singly(packed, bit, width, target, at, 0, lead, max)
        && (tail == lead
            || unpacker.unpack(packed, start, width, target, at + 4 * lead, at + 4 * tail, max))
        && singly(packed, bit, width, target, at, tail, count, max);
  }

  private static boolean singly(
      byte[] packed, long bit, int width, byte[] target, int at, int first, int end, int max) {
    long signs = 0;
    for (int i = first; i < end; i++) {
      long code = at(packed, bit + (long) i * width, width);
      Bytes.putInt(target, at + i * Integer.BYTES, (int) code);
      signs |= max - code;
    }
    return signs >= 0;
  }

  /** Writes numbers of up to 8 bits as bytes. */
  static void toBytes(byte[] packed, long bit, int width, byte[] target, int at, int count) {
    long fours = (1L << (4 * width)) - 1;
    long twos = ((1L << (2 * width)) - 1) * 0x0000000100000001L;
    long ones = ((1L << width) - 1) * 0x0001000100010001L;
    // Eight numbers move to eight bytes by halving three times.
    int from = (int) (bit >>> 3);
    int shift = (int) (bit & 7);
    int whole = count & ~7;
    for (int i = 0; i < whole; i += 8, from += width) {
      long word = Bytes.getLong(packed, from) >>> shift;
      word = (word & fours) | ((word >>> (4 * width)) & fours) << 32;
      word = (word & twos) | ((word >>> (2 * width)) & twos) << 16;
      Bytes.putLong(target, at + i, (word & ones) | ((word >>> width) & ones) << 8);
    }
    for (int i = whole; i < count; i++) {
      target[at + i] = (byte) at(packed, bit + (long) i * width, width);
    }
  }
}
