package dev.inlay.parquet.internal.vector;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import java.util.function.LongPredicate;

/** A set of values' 64-bit hashes. Values of one fixed width up to eight bytes never collide. */
public final class Fingerprints {
  private static final long ODD = 0x9e3779b97f4a7c15L;

  /** Open addressing, where 0 marks a free place. */
  private long[] table = new long[64];

  private boolean hasZero;
  private int size;

  public static long of(ColumnVector vector, int slot) {
    byte[] data = vector.data();
    int at = vector.start(slot);
    int left = vector.length(slot);
    long hash = (left + 1) * ODD;
    for (; left > Long.BYTES; left -= Long.BYTES, at += Long.BYTES) {
      hash = mix(hash, Bytes.getLong(data, at));
    }
    return mix(hash, Vectors.word(data, at, left));
  }

  /** The same for a value of up to eight bytes, with zeros above them. */
  public static long ofWord(long word, int length) {
    return mix((length + 1) * ODD, word);
  }

  /** Adds a word to a hash. Each step can be undone, so different words give different hashes. */
  public static long mix(long hash, long word) {
    long mixed = (hash ^ word) * ODD;
    mixed = (mixed ^ (mixed >>> 32)) * ODD;
    return mixed ^ (mixed >>> 32);
  }

  /** Returns whether it is new. */
  public boolean add(long fingerprint) {
    if (fingerprint == 0 ? hasZero : !insert(fingerprint)) {
      return false;
    }
    hasZero |= fingerprint == 0;
    if (++size > table.length / 4 * 3) {
      rebuild(table.length * 2, any -> true);
    }
    return true;
  }

  private boolean insert(long fingerprint) {
    long[] places = table;
    int mask = places.length - 1;
    for (int at = (int) fingerprint & mask; places[at] != fingerprint; at = (at + 1) & mask) {
      if (places[at] == 0) {
        places[at] = fingerprint;
        return true;
      }
    }
    return false;
  }

  /** Drops those that have a bit of the mask. */
  public void removeWithAnyOf(long mask) {
    rebuild(table.length, fingerprint -> (fingerprint & mask) == 0);
  }

  private void rebuild(int capacity, LongPredicate kept) {
    long[] old = table;
    table = new long[capacity];
    size = hasZero ? 1 : 0;
    for (long fingerprint : old) {
      size += fingerprint != 0 && kept.test(fingerprint) && insert(fingerprint) ? 1 : 0;
    }
  }

  public int size() {
    return size;
  }
}
