package dev.inlay.parquet.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.EncodingTree;
import java.nio.ByteBuffer;

/**
 * What the index says of the foreign file that pages take their ranges from.
 *
 * @param offset where it starts in this file, or 0 if it lies beside this file
 * @param endsCrc of its first and then its last {@link #END_BYTES} bytes
 */
public record OriginalEntry(long offset, long length, byte[] sha256, int endsCrc, String format) {
  public static final int END_BYTES = 4096;

  public boolean isBeside() {
    return offset == 0;
  }

  static OriginalEntry parse(ByteBuffer bytes, long dataEnd) throws CorruptDataException {
    var in = new IndexInput(bytes);
    long offset = in.varint();
    long length = in.varint();
    byte[] hash = new byte[Checksums.SHA256_LENGTH];
    in.bytes(hash.length).get(hash);
    int endsCrc = in.crc();
    String format = US_ASCII.decode(in.sized()).toString();
    if (!EncodingTree.isName(format)) {
      throw new CorruptDataException(Places.METADATA, "the original's format name is malformed");
    }
    if (offset != 0) {
      new Extent(offset, length).within(dataEnd, "the original");
    }
    return new OriginalEntry(offset, length, hash, endsCrc, format);
  }

  byte[] toBytes() {
    var out = new IndexOutput();
    out.varint(offset);
    out.varint(length);
    out.bytes(sha256);
    out.crc(endsCrc);
    out.sized(format.getBytes(US_ASCII));
    return out.toBytes();
  }
}
