package dev.inlay.pages.internal;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import java.nio.ByteBuffer;

/** Reads untrusted bytes in order. Running past the end is corruption, never an unchecked error. */
public final class ByteInput {
  private final ByteBuffer buffer;
  private final Place place;

  /** Reads the buffer's remaining bytes without moving it. Errors name the place. */
  public ByteInput(ByteBuffer buffer, Place place) {
    this.buffer = buffer.slice();
    this.place = place;
  }

  public int position() {
    return buffer.position();
  }

  public int remaining() {
    return buffer.remaining();
  }

  public int readByte() throws CorruptDataException {
    require(1);
    return buffer.get() & 0xff;
  }

  public int peekByte() throws CorruptDataException {
    require(1);
    return buffer.get(buffer.position()) & 0xff;
  }

  public long readVarint() throws CorruptDataException {
    long value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new CorruptDataException(place, "it holds a number of more than 63 bits");
  }

  public int readVarint(String field, int max) throws CorruptDataException {
    long value = readVarint();
    if (value > max) {
      throw new CorruptDataException(
          place, "it gives " + field + " as " + value + "; the limit is " + max);
    }
    return (int) value;
  }

  /** The next bytes, as a view. */
  public ByteBuffer readSlice(long length) throws CorruptDataException {
    require(length);
    ByteBuffer slice = buffer.slice(buffer.position(), (int) length);
    buffer.position(buffer.position() + (int) length);
    return slice;
  }

  public byte[] readBytes(long length) throws CorruptDataException {
    require(length);
    byte[] bytes = new byte[(int) length];
    buffer.get(bytes);
    return bytes;
  }

  private void require(long length) throws CorruptDataException {
    if (length > buffer.remaining()) {
      throw new CorruptDataException(place, "it ends early");
    }
  }
}
