package dev.inlay.parquet.internal.read;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueSet;

/**
 * Ascending rows of one row group that lie close together: a plain run, or a list of offsets from a
 * base. Mutable, so that narrowing it allocates nothing.
 */
public final class Rows {
  private int[] own = {};
  private int[] offsets = own;
  private boolean listed;
  private long base;
  private int from;
  private int to;

  public void setRun(long first, int count) {
    listed = false;
    base = first;
    from = 0;
    to = count;
  }

  /** An array for {@link #setList}. These rows keep their meaning while it is filled in order. */
  public int[] room(int count) {
    if (own.length < count) {
      own = new int[Math.max(count, 2 * own.length)];
    }
    return own;
  }

  /** Takes the offsets from {@code origin} that were written to the start of {@link #room}. */
  public void setList(long origin, int count) {
    offsets = own;
    listed = true;
    base = origin;
    from = 0;
    to = count;
  }

  /** Becomes a view of the first rows of another, valid until that one's list is rewritten. */
  public void setFirstOf(Rows other, int most) {
    offsets = other.offsets;
    listed = other.listed;
    base = other.base;
    from = other.from;
    to = from + Math.min(most, other.count());
  }

  public void copyFrom(Rows other) {
    if (other.isRun()) {
      setRun(other.first(), other.count());
    } else {
      other.offsetsFrom(other.base, room(other.count()));
      setList(other.base, other.count());
    }
  }

  public int count() {
    return to - from;
  }

  public boolean isEmpty() {
    return from == to;
  }

  public long get(int index) {
    return base + (listed ? offsets[from + index] : from + index);
  }

  public long first() {
    return get(0);
  }

  /** The row after the last one. */
  public long end() {
    return get(count() - 1) + 1;
  }

  /** Whether there are rows, and no gaps between them. */
  public boolean isRun() {
    return from < to && end() - first() == count();
  }

  public void dropFirst(int count) {
    from += count;
  }

  public void keepFirst(int count) {
    to = from + Math.min(count, count());
  }

  public void keepBefore(long end) {
    if (isEmpty() || end() <= end) {
      return;
    }
    int low = 0;
    for (int high = count(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (get(middle) < end) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    keepFirst(low);
  }

  /** Writes each row's distance from {@code origin} to the target, which may be {@link #room}. */
  public int[] offsetsFrom(long origin, int[] target) {
    int count = count();
    int shift = (int) (base - origin);
    if (!listed) {
      for (int i = 0; i < count; i++) {
        target[i] = shift + from + i;
      }
    } else if (shift == 0) {
      System.arraycopy(offsets, from, target, 0, count);
    } else {
      int[] source = offsets;
      for (int i = 0; i < count; i++) {
        target[i] = source[from + i] + shift;
      }
    }
    return target;
  }

  /** Removes rows that are all among these. */
  public void remove(Rows subset) {
    if (subset.isEmpty()) {
      return;
    }
    int[] kept = room(count());
    int size = 0;
    for (int i = 0, next = 0; i < count(); i++) {
      long row = get(i);
      if (next < subset.count() && subset.get(next) == row) {
        next++;
      } else {
        kept[size++] = (int) (row - base);
      }
    }
    setList(base, size);
  }

  /** Keeps the rows whose code, one for each in a flat vector, has a 1 among the members. */
  void keepCodes(byte[] members, boolean keepsNull, ColumnVector codes) {
    int count = count();
    long origin = first();
    byte[] data = codes.data();
    int at = codes.dataOffset();
    int[] slots = room(count);
    int kept = 0;
    if (!listed && codes.nullCount() == 0) {
      for (int i = 0; i < count; i++) {
        slots[kept] = i;
        kept += members[(int) Bytes.INTS.get(data, at + i * Integer.BYTES)];
      }
    } else {
      offsetsFrom(origin, slots);
      int forNull = keepsNull ? 1 : 0;
      for (int i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept +=
            codes.isNull(i) ? forNull : members[(int) Bytes.INTS.get(data, at + i * Integer.BYTES)];
      }
    }
    setList(origin, kept);
  }

  /** Keeps the rows whose value, one for each in a flat vector, is in the set. */
  void keepMembers(ValueSet set, ColumnVector values, Workspace workspace) {
    int[] passing = workspace.scratch(count());
    int kept = set.select(values, passing);
    long origin = first();
    int[] slots = offsetsFrom(origin, room(count()));
    for (int i = 0; i < kept; i++) {
      slots[i] = slots[passing[i]];
    }
    setList(origin, kept);
  }
}
