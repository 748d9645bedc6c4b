package dev.inlay.parquet.foreign;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.format.RangeCodecs;
import dev.inlay.parquet.internal.io.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The file that an importer parses. Every read is checked against its length. Thread-safe. */
public final class ForeignFile {
  private final Place place;
  private final long length;
  private final ByteSource source;

  ForeignFile(String name, long length, ByteSource source) {
    this.place = new Place(name);
    this.length = length;
    this.source = source;
  }

  /** A file in memory, for testing an importer. */
  public static ForeignFile of(String name, byte[] bytes) {
    return new ForeignFile(
        name,
        bytes.length,
        (position, target) -> target.put(bytes, (int) position, target.remaining()));
  }

  /** The file's name, for errors. */
  public Place place() {
    return place;
  }

  public long length() {
    return length;
  }

  /**
   * Fails unless the file has these bytes.
   *
   * @param what such as "the header"
   */
  public void require(long offset, long count, String what) throws CorruptDataException {
    if (offset < 0 || count < 0 || offset > length || count > length - offset) {
      throw damaged(
          "it is cut short or damaged: %s would take %d bytes at offset %d, and the file has %d"
              .formatted(what, count, offset, length));
    }
  }

  /** Reads bytes into a new big-endian buffer that has an array. */
  public ByteBuffer read(long offset, long count, String what) throws IOException {
    require(offset, count, what);
    ByteBuffer bytes;
    try {
      bytes = ByteBuffer.allocate(Allocations.check(count, what));
    } catch (InlayException e) {
      throw e.at(place.name());
    }
    source.read(offset, bytes);
    return bytes.flip();
  }

  /** Reads and expands a range, as a reader will. */
  public byte[] expand(ForeignRange range, String what) throws IOException {
    byte[] stored = read(range.offset(), range.length(), what).array();
    if (range.codec() == ForeignRange.Codec.NONE) {
      return stored;
    }
    try {
      RangeCodecs.checkSize(range);
      byte[] expanded = new byte[Allocations.check(range.size(), "expanded")];
      RangeCodecs.expand(range, stored, 0, expanded, 0);
      return expanded;
    } catch (InlayException e) {
      throw e.at(place + ", " + what);
    }
  }

  /** The error for bytes that break the format. */
  public CorruptDataException damaged(String problem) {
    return new CorruptDataException(place, problem);
  }

  /** The error for a sound file that the importer cannot map. */
  public InlayException unsupported(String problem) {
    return new InlayException(place, problem);
  }
}
