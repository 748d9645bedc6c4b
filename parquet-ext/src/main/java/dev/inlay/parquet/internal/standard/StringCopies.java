package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;

/**
 * Copies short strings as a fixed number of bytes, their <em>stride</em>, so that the processor
 * need not guess each one's length. Both arrays must extend {@link PageBytes#SLACK} bytes past a
 * string.
 */
final class StringCopies {
  /** Beyond this a call to the JVM's own copy costs less than words do. */
  private static final int LONGEST_STRIDE = 48;

  private StringCopies() {}

  /** A stride that covers most of so many strings, which take so many bytes. */
  static int stride(long bytes, int count, int longest) {
    long mean = bytes / Math.max(1, count);
    return longest <= 32
        ? longest
        : mean > LONGEST_STRIDE ? 0 : (int) Math.min((2 * mean + 8) & ~7, LONGEST_STRIDE);
  }

  static void copy(byte[] from, int fromAt, byte[] to, int toAt, int length, int stride) {
    if (length > stride) {
      System.arraycopy(from, fromAt, to, toAt, length);
      return;
    }
    word(from, fromAt, to, toAt, 0);
    if (stride > 8) {
      word(from, fromAt, to, toAt, 8);
      if (stride > 16) {
        word(from, fromAt, to, toAt, 16);
        if (stride > 24) {
          word(from, fromAt, to, toAt, 24);
          if (stride > 32) {
            word(from, fromAt, to, toAt, 32);
            word(from, fromAt, to, toAt, 40);
          }
        }
      }
    }
  }

  private static void word(byte[] from, int fromAt, byte[] to, int toAt, int offset) {
    Bytes.putLong(to, toAt + offset, Bytes.getLong(from, fromAt + offset));
  }
}
