package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;

/**
 * Replaces codes by a dictionary's entries. Codes are little-endian integers from the start of
 * their array. Each loop is a method of its own with few live values, which the JIT then keeps in
 * registers.
 */
final class Lookups {
  private static final int MOST_WORDS = 4096;

  private final ColumnVector values;
  private final byte[] entries;
  private final int longest;
  private final boolean oneLength;
  private long[] words = {};

  /** Strings start their array, which extends {@link PageBytes#SLACK} bytes past them. */
  Lookups(ColumnVector values, int longest) {
    this.values = values;
    this.entries = values.data();
    this.longest = longest;
    this.oneLength = (long) longest * values.size() == values.dataLength();
  }

  /** Adds the entries that so many codes stand for. */
  void add(byte[] codes, int count, SlotBuffer target) throws InlayException {
    if (!values.type().isVariable()) {
      int to = target.addFixed(count);
      fixed(entries, longest, codes, count, target.data(), to);
      return;
    }
    int[] starts = values.offsets();
    long bytes =
        oneLength || longest <= PageBytes.SLACK
            ? (long) longest * count
            : length(starts, codes, count);
    int first = target.reserveStrings(count, bytes);
    int[] ends = target.offsets();
    if (oneLength && longest == 1) {
      fixed(entries, 1, codes, count, target.data(), ends[first]);
      for (int i = 1, start = ends[first]; i <= count; i++) {
        ends[first + i] = start + i;
      }
    } else if (longest < Long.BYTES && values.size() <= MOST_WORDS) {
      copyWords(words(1), codes, count, target.data(), ends, first);
    } else if (longest < 2 * Long.BYTES && values.size() <= MOST_WORDS / 2) {
      copyPairs(words(2), codes, count, target.data(), ends, first);
    } else if (longest < 3 * Long.BYTES && values.size() <= MOST_WORDS / 3) {
      copyTriples(words(3), codes, count, target.data(), ends, first);
    } else {
      int stride = StringCopies.stride(values.dataLength(), values.size(), longest);
      strings(entries, starts, stride, codes, count, target.data(), ends, first);
    }
    target.addedStrings(count);
  }

  /** Each entry in so many words, with its length in their last byte. */
  private long[] words(int each) {
    if (words.length == 0) {
      words = new long[values.size() * each];
      for (int i = 0; i < words.length; i++) {
        long word = Bytes.getLong(entries, values.start(i / each) + i % each * Long.BYTES);
        words[i] =
            i % each < each - 1 ? word : word << 8 >>> 8 | (long) values.length(i / each) << 56;
      }
    }
    return words;
  }

  /** Entries of one width. */
  private static void fixed(
      byte[] entries, int width, byte[] codes, int count, byte[] target, int to) {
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
      target[to + i] = entries[(int) Bytes.INTS.get(codes, i * 4)];
    }
  }

  private static void ints(byte[] entries, byte[] codes, int count, byte[] target, int to) {
    for (int i = 0; i < count; i++) {
      int code = (int) Bytes.INTS.get(codes, i * 4);
      Bytes.INTS.set(target, to + i * 4, (int) Bytes.INTS.get(entries, code * 4));
    }
  }

  private static void longs(byte[] entries, byte[] codes, int count, byte[] target, int to) {
    for (int i = 0; i < count; i++) {
      int code = (int) Bytes.INTS.get(codes, i * 4);
      Bytes.LONGS.set(target, to + i * 8, (long) Bytes.LONGS.get(entries, code * 8));
    }
  }

  /** The bytes that the strings of so many codes take together. */
  private static long length(int[] starts, byte[] codes, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      int code = (int) Bytes.INTS.get(codes, i * 4);
      total += starts[code + 1] - starts[code];
    }
    return total;
  }

  /**
   * Byte strings. They go to the target from {@code ends[first]} on, with each one's end after
   * that.
   */
  private static void strings(
      byte[] entries,
      int[] starts,
      int stride,
      byte[] codes,
      int count,
      byte[] target,
      int[] ends,
      int first) {
    for (int i = 0, to = ends[first]; i < count; i++) {
      int code = (int) Bytes.INTS.get(codes, i * 4);
      int start = starts[code];
      int length = starts[code + 1] - start;
      StringCopies.copy(entries, start, target, to, length, stride);
      to += length;
      ends[first + i + 1] = to;
    }
  }

  /** Like {@link #strings}, for entries as {@link #words}. */
  private static void copyWords(
      long[] entries, byte[] codes, int count, byte[] target, int[] ends, int first) {
    for (int i = 0, to = ends[first]; i < count; i++) {
      long word = entries[(int) Bytes.INTS.get(codes, i * 4)];
      Bytes.LONGS.set(target, to, word);
      to += (int) (word >>> 56);
      ends[first + i + 1] = to;
    }
  }

  private static void copyPairs(
      long[] entries, byte[] codes, int count, byte[] target, int[] ends, int first) {
    for (int i = 0, to = ends[first]; i < count; i++) {
      int at = 2 * (int) Bytes.INTS.get(codes, i * 4);
      long low = entries[at];
      long high = entries[at + 1];
      Bytes.LONGS.set(target, to, low);
      Bytes.LONGS.set(target, to + 8, high);
      to += (int) (high >>> 56);
      ends[first + i + 1] = to;
    }
  }

  private static void copyTriples(
      long[] entries, byte[] codes, int count, byte[] target, int[] ends, int first) {
    for (int i = 0, to = ends[first]; i < count; i++) {
      int at = 3 * (int) Bytes.INTS.get(codes, i * 4);
      long low = entries[at];
      long middle = entries[at + 1];
      long high = entries[at + 2];
      Bytes.LONGS.set(target, to, low);
      Bytes.LONGS.set(target, to + 8, middle);
      Bytes.LONGS.set(target, to + 16, high);
      to += (int) (high >>> 56);
      ends[first + i + 1] = to;
    }
  }
}
