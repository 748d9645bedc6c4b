package dev.inlay.importers.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads ROOT's big-endian numbers and strings, and fails at the end of its bytes. */
final class RootInput {
  /** The first byte of a string whose length follows in four more. */
  static final int LONG_STRING = 255;

  private final ForeignFile file;
  private final String what;
  private final ByteBuffer bytes;

  RootInput(ForeignFile file, String what, ByteBuffer bytes) {
    this.file = file;
    this.what = what;
    this.bytes = bytes.slice();
  }

  /** Reads a structure of unknown size, which takes at most so many bytes. */
  static RootInput upTo(ForeignFile file, long offset, int most, String what) throws IOException {
    file.require(offset, 1, what);
    return new RootInput(
        file, what, file.read(offset, Math.min(most, file.length() - offset), what));
  }

  CorruptDataException damaged(String problem) {
    return file.damaged(what + " is damaged: " + problem);
  }

  int position() {
    return bytes.position();
  }

  void moveTo(long position) throws CorruptDataException {
    if (position < 0 || position > bytes.limit()) {
      throw damaged("it points to byte %d of its %d".formatted(position, bytes.limit()));
    }
    bytes.position((int) position);
  }

  void skip(long count) throws CorruptDataException {
    bytes.position(position() + require(count));
  }

  int readByte() throws CorruptDataException {
    require(Byte.BYTES);
    return Byte.toUnsignedInt(bytes.get());
  }

  int readShort() throws CorruptDataException {
    require(Short.BYTES);
    return bytes.getShort();
  }

  int readInt() throws CorruptDataException {
    require(Integer.BYTES);
    return bytes.getInt();
  }

  long readLong() throws CorruptDataException {
    require(Long.BYTES);
    return bytes.getLong();
  }

  /** An offset in the file. Structures that may lie past 2 GB use eight bytes. */
  long readOffset(boolean wide) throws CorruptDataException {
    return wide ? readLong() : Integer.toUnsignedLong(readInt());
  }

  /** A view of the next bytes. */
  ByteBuffer take(long count) throws CorruptDataException {
    int start = position();
    skip(count);
    return since(start);
  }

  /** A view of what has been read from a position on. */
  ByteBuffer since(int start) {
    return bytes.slice(start, position() - start);
  }

  String readString() throws CorruptDataException {
    int length = readByte();
    return UTF_8.decode(take(length == LONG_STRING ? readInt() : length)).toString();
  }

  /** A class's name, which a zero byte ends. */
  String readTerminated() throws CorruptDataException {
    int start = position();
    int length = 0;
    while (readByte() != 0) {
      length++;
    }
    return UTF_8.decode(bytes.slice(start, length)).toString();
  }

  private int require(long count) throws CorruptDataException {
    if (count < 0 || count > bytes.remaining()) {
      throw damaged(
          "it needs %d bytes at byte %d, and ends after %d"
              .formatted(count, position(), bytes.limit()));
    }
    return (int) count;
  }
}
