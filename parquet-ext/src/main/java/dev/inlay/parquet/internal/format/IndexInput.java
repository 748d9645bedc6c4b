package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the varints, checksums and length-prefixed fields of the index and of range lists. */
final class IndexInput {
  private final ByteBuffer bytes;
  private final Place place;
  private final String what;

  IndexInput(ByteBuffer bytes) {
    this(bytes, Places.METADATA, "the index");
  }

  IndexInput(ByteBuffer bytes, Place place, String what) {
    this.place = place;
    this.what = what;
    this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  boolean hasMore() {
    return bytes.hasRemaining();
  }

  int position() {
    return bytes.position();
  }

  /** An unsigned LEB128 number below 2^63. */
  long varint() throws CorruptDataException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
      require(1);
      byte next = bytes.get();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new CorruptDataException(place, what + " has a number of more than 63 bits");
  }

  int crc() throws CorruptDataException {
    require(Integer.BYTES);
    return bytes.getInt();
  }

  ByteBuffer bytes(long length) throws CorruptDataException {
    require(length);
    ByteBuffer taken = bytes.slice(bytes.position(), (int) length);
    bytes.position(bytes.position() + (int) length);
    return taken;
  }

  /** A varint length and then that many bytes. */
  ByteBuffer sized() throws CorruptDataException {
    return bytes(varint());
  }

  /** Fails unless this many bytes are left. */
  void require(long count) throws CorruptDataException {
    if (count > bytes.remaining()) {
      throw new CorruptDataException(place, what + " is cut short");
    }
  }
}
