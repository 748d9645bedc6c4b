package dev.inlay.iceberg.internal.scan;

import dev.inlay.pages.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row's values in the columns of an equality delete. Change none that is in a set. */
final class RowKey implements Comparable<RowKey> {
  private static final int FNV_PRIME = 0x01000193;

  private byte[] bytes = {};
  private int size;

  void clear() {
    size = 0;
  }

  /** Adds a column. The definition level tells a null from a value, and from a null struct. */
  void add(int level, byte[] value, int offset, int length) {
    int end = size + 1 + Integer.BYTES + length;
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
    }
    bytes[size] = (byte) level;
    Bytes.putInt(bytes, size + 1, length);
    System.arraycopy(value, offset, bytes, end - length, length);
    size = end;
  }

  RowKey copy() {
    var copy = new RowKey();
    copy.bytes = Arrays.copyOf(bytes, size);
    copy.size = size;
    return copy;
  }

  @Override
  public int compareTo(RowKey other) {
    return Arrays.compare(bytes, 0, size, other.bytes, 0, other.size);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowKey key && Arrays.equals(bytes, 0, size, key.bytes, 0, key.size);
  }

  @Override
  public int hashCode() {
    int hash = size;
    for (int at = 0; at < size; at++) {
      hash = (hash ^ (bytes[at] & 0xff)) * FNV_PRIME;
    }
    return hash;
  }
}
