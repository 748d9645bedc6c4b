package dev.inlay.pages.cascade;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.internal.ByteOutput;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Distinct values, bit for bit, numbered in the order in which they were added. */
final class Dictionary {
  private static final long MIX = 0x9e3779b97f4a7c15L;

  private final PresentValues model;
  private final ByteOutput bytes = new ByteOutput();
  private int[] offsets = new int[17];

  /** Each entry's number, or its string's hash. */
  private long[] keys = new long[16];

  /** Open addressing: an entry's code plus one, or 0. */
  private int[] table = new int[64];

  private int size;

  /** An empty dictionary for values of the same kind as these. */
  Dictionary(PresentValues example) {
    model = example.pick(new int[0]);
  }

  int size() {
    return size;
  }

  /**
   * Adds the new values and returns all codes; or if a limit is passed, adds none and returns null.
   */
  long @Nullable [] add(PresentValues values, int maxSize, int maxBytes) {
    int before = size;
    long[] codes = new long[values.count()];
    for (int i = 0; i < codes.length; i++) {
      codes[i] =
          values instanceof Texts texts ? codeOf(texts, i) : codeOf(((Numbers) values).values[i]);
      if (size > maxSize || bytes.size() > maxBytes) {
        truncate(before);
        return null;
      }
    }
    return codes;
  }

  /** Forgets the entries from {@code newSize} on. */
  void truncate(int newSize) {
    size = newSize;
    bytes.truncate(offsets[size]);
    rehash(table.length);
  }

  PresentValues entries() {
    return model instanceof Numbers numbers
        ? numbers.like(Arrays.copyOf(keys, size))
        : new Texts(bytes.toArray(), Arrays.copyOf(offsets, size + 1), ((Texts) model).width);
  }

  /** The same entries, numbered in ascending order. */
  Dictionary sorted() {
    if (entries() instanceof Numbers numbers) {
      Arrays.sort(numbers.values);
      return of(numbers);
    }
    return inOrder(entries()::compare);
  }

  /**
   * The same entries with the commonest first, so that neighbouring codes are about as likely.
   * Those within a factor of two ascend, which keeps the entries cheap to store.
   */
  Dictionary byUse(int[] uses) {
    return inOrder(
        Comparator.<Integer>comparingInt(code -> Integer.numberOfLeadingZeros(uses[code]))
            .thenComparing(entries()::compare));
  }

  /** Adds to each code's number of uses. */
  static void count(long[] codes, int[] uses) {
    for (long code : codes) {
      uses[(int) code]++;
    }
  }

  private Dictionary inOrder(Comparator<Integer> order) {
    return of(
        entries()
            .pick(
                IntStream.range(0, size)
                    .boxed()
                    .sorted(order)
                    .mapToInt(Integer::intValue)
                    .toArray()));
  }

  private static Dictionary of(PresentValues entries) {
    var dictionary = new Dictionary(entries);
    dictionary.add(entries, Integer.MAX_VALUE, Integer.MAX_VALUE);
    return dictionary;
  }

  private int codeOf(long number) {
    for (int slot = slot(number); ; slot = (slot + 1) & (table.length - 1)) {
      int code = table[slot] - 1;
      if (code < 0) {
        return append(slot, number);
      }
      if (keys[code] == number) {
        return code;
      }
    }
  }

  private int codeOf(Texts texts, int index) {
    int from = texts.offsets[index];
    int to = texts.offsets[index + 1];
    long hash = hash(texts.bytes, from, to);
    for (int slot = slot(hash); ; slot = (slot + 1) & (table.length - 1)) {
      int code = table[slot] - 1;
      if (code < 0) {
        bytes.write(texts.bytes, from, to - from);
        return append(slot, hash);
      }
      if (keys[code] == hash
          && (to - from < Long.BYTES
              ? to - from == offsets[code + 1] - offsets[code]
              : Arrays.equals(
                  bytes.array(), offsets[code], offsets[code + 1], texts.bytes, from, to))) {
        return code;
      }
    }
  }

  /** Strings of one length under eight bytes never collide. */
  static long hash(byte[] bytes, int from, int to) {
    long hash = (long) (to - from) << 56;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Bytes.getLong(bytes, at)) * MIX, 29);
    }
    long tail =
        at <= bytes.length - Long.BYTES
            ? Bytes.getLong(bytes, at)
            : Bytes.getLong(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
    return hash ^ (tail & ((1L << ((to - at) * Byte.SIZE)) - 1));
  }

  private int slot(long key) {
    return (int)
        (((key ^ (key >>> 32)) * MIX)
            >>> (Long.SIZE - Integer.numberOfTrailingZeros(table.length)));
  }

  private int append(int slot, long key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, size * 2);
      offsets = Arrays.copyOf(offsets, size * 2 + 1);
    }
    keys[size++] = key;
    offsets[size] = bytes.size();
    table[slot] = size;
    if (size * 2 > table.length) {
      rehash(table.length * 2);
    }
    return size - 1;
  }

  private void rehash(int length) {
    table = new int[length];
    for (int code = 0; code < size; code++) {
      int slot = slot(keys[code]);
      while (table[slot] != 0) {
        slot = (slot + 1) & (length - 1);
      }
      table[slot] = code + 1;
    }
  }
}
