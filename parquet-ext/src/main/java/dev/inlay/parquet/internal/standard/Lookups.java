package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;

/**
 * The loops that replace codes by dictionary entries. Codes are little-endian integers from the
 * start of their array. Each loop is a method of its own with few live values, which the JIT then
 * keeps in registers.
 */
final class Lookups {
  private Lookups() {}

  /** Entries of one width. */
  static void fixed(byte[] entries, int width, byte[] codes, int count, byte[] target, int to) {
    switch (width) {
      case 1 -> bytes(entries, codes, count, target, to);
      case Integer.BYTES -> ints(entries, codes, count, target, to);
      case Long.BYTES -> longs(entries, codes, count, target, to);
      default -> {
        for (int i = 0; i < count; i++) {
          int code = Bytes.getInt(codes, i * 4);
          Bytes.copyValue(entries, code * width, target, to + i * width, width);
        }
      }
    }
  }

  private static void bytes(byte[] entries, byte[] codes, int count, byte[] target, int to) {
    for (int i = 0; i < count; i++) {
      target[to + i] = entries[Bytes.getInt(codes, i * 4)];
    }
  }

  private static void ints(byte[] entries, byte[] codes, int count, byte[] target, int to) {
    for (int i = 0; i < count; i++) {
      int code = Bytes.getInt(codes, i * 4);
      Bytes.putInt(target, to + i * 4, Bytes.getInt(entries, code * 4));
    }
  }

  private static void longs(byte[] entries, byte[] codes, int count, byte[] target, int to) {
    for (int i = 0; i < count; i++) {
      int code = Bytes.getInt(codes, i * 4);
      Bytes.putLong(target, to + i * 8, Bytes.getLong(entries, code * 8));
    }
  }

  /** The bytes that the strings of so many codes take together. */
  static long length(int[] starts, byte[] codes, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      int code = Bytes.getInt(codes, i * 4);
      total += starts[code + 1] - starts[code];
    }
    return total;
  }

  /**
   * Byte strings. They go to the target from {@code ends[first]} on, with each one's end after
   * that.
   */
  static void strings(
      byte[] entries,
      int[] starts,
      int stride,
      byte[] codes,
      int count,
      byte[] target,
      int[] ends,
      int first) {
    for (int i = 0, to = ends[first]; i < count; i++) {
      int code = Bytes.getInt(codes, i * 4);
      int start = starts[code];
      int length = starts[code + 1] - start;
      StringCopies.copy(entries, start, target, to, length, stride);
      to += length;
      ends[first + i + 1] = to;
    }
  }

  /** Like {@link #strings}, for those that fit a word with their length in its last byte. */
  static void words(long[] entries, byte[] codes, int count, byte[] target, int[] ends, int first) {
    for (int i = 0, to = ends[first]; i < count; i++) {
      long word = entries[Bytes.getInt(codes, i * 4)];
      Bytes.putLong(target, to, word);
      to += (int) (word >>> 56);
      ends[first + i + 1] = to;
    }
  }
}
