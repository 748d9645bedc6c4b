package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.internal.format.Places;

/** A position in part of a decompressed page. Reading past that part's end is corruption. */
final class PageBytes {
  /** The array extends this far past the end, so that bits and short strings can be read whole. */
  static final int SLACK = 64;

  private final byte[] array;
  private final int end;
  private int position;

  PageBytes(byte[] array, int position, int end) {
    this.array = array;
    this.position = position;
    this.end = end;
  }

  byte[] array() {
    return array;
  }

  int position() {
    return position;
  }

  int remaining() {
    return end - position;
  }

  /** Moves past {@code count} bytes and returns where they start. */
  int advance(long count) throws CorruptDataException {
    if (count < 0 || count > end - position) {
      throw new CorruptDataException(Places.PAGE, "the page ends before its values do");
    }
    int start = position;
    position += (int) count;
    return start;
  }

  /** Splits off the next {@code count} bytes. */
  PageBytes take(long count) throws CorruptDataException {
    int start = advance(count);
    return new PageBytes(array, start, position);
  }

  PageBytes duplicate() {
    return new PageBytes(array, position, end);
  }

  int readByte() throws CorruptDataException {
    return array[advance(1)] & 0xff;
  }

  int readInt() throws CorruptDataException {
    return Bytes.getInt(array, advance(Integer.BYTES));
  }

  long readVarint() throws CorruptDataException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new CorruptDataException(Places.PAGE, "a number in the page is longer than 64 bits");
  }

  long readZigzag() throws CorruptDataException {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}
