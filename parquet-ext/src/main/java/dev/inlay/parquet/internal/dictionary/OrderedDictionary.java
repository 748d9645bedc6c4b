package dev.inlay.parquet.internal.dictionary;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.internal.vector.Fingerprints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of a chunk that is being written: any declared entries in their order, and then
 * other values as they come, which is how Arrow reads a categorical chunk.
 */
public final class OrderedDictionary {
  /** Past this many bytes of undeclared values, a chunk goes on without its dictionary. */
  private static final int MOST_UNDECLARED_BYTES = 1 << 20;

  private final long firstBytes;
  private final boolean extensible;
  private @Nullable VectorBuilder grown;
  private ColumnVector entries;
  private long undeclaredBytes;

  /** Open addressing: each code plus 1. Built when first needed. */
  private int[] table = {0};

  private long[] fingerprints = {};

  /**
   * Keeps the vector, and does not change it.
   *
   * @param extensible whether {@link #declare} may be called
   */
  public OrderedDictionary(ColumnVector declared, boolean extensible) {
    this.entries = declared;
    this.extensible = extensible;
    this.firstBytes = declared.byteSize(0, declared.size());
  }

  /** Appends the entries that it lacks. */
  public void declare(ColumnVector more) {
    long before = undeclaredBytes;
    for (int slot = 0; slot < more.size(); slot++) {
      codeOf(more, slot);
    }
    undeclaredBytes = before;
  }

  /** Takes rows that need no codes, so that their undeclared values precede later declarations. */
  public void pass(ColumnVector rows) {
    for (int slot = 0; extensible && slot < rows.size() && !isOvergrown(); slot++) {
      if (!rows.isNull(slot)) {
        codeOf(rows, slot);
      }
    }
  }

  /** Puts the positions of values without nulls in {@code codes}, and appends the new ones. */
  public void encode(ColumnVector values, int[] codes, int at) {
    int width = values.type().width();
    if (width != Integer.BYTES && width != Long.BYTES) {
      for (int slot = 0; slot < values.size(); slot++) {
        codes[at + slot] = codeOf(values, slot);
      }
      return;
    }
    byte[] data = values.data();
    int start = values.dataOffset();
    for (int slot = 0; slot < values.size(); slot++, start += width) {
      long word =
          width == Long.BYTES
              ? Bytes.getLong(data, start)
              : Integer.toUnsignedLong(Bytes.getInt(data, start));
      int code = find(Fingerprints.ofWord(word, width));
      codes[at + slot] = code >= 0 ? code : codeOf(values, slot);
    }
  }

  /** The code of a number, or -1 if the table lacks it. */
  private int find(long fingerprint) {
    int mask = table.length - 1;
    for (int place = (int) fingerprint & mask; ; place = (place + 1) & mask) {
      int code = table[place] - 1;
      if (code < 0 || fingerprints[code] == fingerprint) {
        return code;
      }
    }
  }

  /** The position of a slot's value, which is appended if it is new. */
  private int codeOf(ColumnVector vector, int slot) {
    if (entries.size() >= table.length / 2) {
      rebuild();
    }
    long fingerprint = Fingerprints.of(vector, slot);
    int place = placeOf(fingerprint, vector, slot);
    if (table[place] == 0) {
      fingerprints[entries.size()] = fingerprint;
      append(vector, slot);
      table[place] = entries.size();
    }
    return table[place] - 1;
  }

  private void rebuild() {
    table = new int[Math.max(16, Integer.highestOneBit(entries.size()) * 4)];
    fingerprints = new long[table.length / 2];
    // Backwards, so that the first of equal entries stays.
    for (int code = entries.size() - 1; code >= 0; code--) {
      fingerprints[code] = Fingerprints.of(entries, code);
      table[placeOf(fingerprints[code], entries, code)] = code + 1;
    }
  }

  private int placeOf(long fingerprint, ColumnVector vector, int slot) {
    int mask = table.length - 1;
    for (int place = (int) fingerprint & mask; ; place = (place + 1) & mask) {
      int code = table[place] - 1;
      if (code < 0 || (fingerprints[code] == fingerprint && isEntry(code, vector, slot))) {
        return place;
      }
    }
  }

  /** Takes a value with the entry's fingerprint, which settles it for short ones of one length. */
  private boolean isEntry(int code, ColumnVector vector, int slot) {
    int length = vector.length(slot);
    if (length <= Long.BYTES) {
      return length == entries.length(code);
    }
    int start = vector.start(slot);
    return Arrays.equals(
        vector.data(),
        start,
        start + length,
        entries.data(),
        entries.start(code),
        entries.start(code + 1));
  }

  private void append(ColumnVector vector, int slot) {
    if (grown == null) {
      grown = new VectorBuilder(entries.type());
      grown.addAll(entries);
    }
    grown.addBytes(0, vector.data(), vector.start(slot), vector.length(slot));
    entries = grown.view();
    undeclaredBytes += entries.byteSize(entries.size() - 1, entries.size());
  }

  public boolean isOvergrown() {
    return undeclaredBytes > MOST_UNDECLARED_BYTES;
  }

  /** How much it has grown since the first declaration. */
  public long addedBytes() {
    return entries.byteSize(0, entries.size()) - firstBytes;
  }

  public ColumnVector entries() {
    return entries;
  }
}
