package dev.inlay.parquet.foreign;

/**
 * A run of a foreign file's bytes, which the reader expands before the decoder sees it.
 *
 * @param length the bytes that it takes in the file
 * @param size the bytes that it expands to
 */
public record ForeignRange(long offset, int length, Codec codec, int size) {
  /** How a range is compressed. The format numbers them in this order, from 0. */
  public enum Codec {
    NONE,
    /** One stream of RFC 1950. */
    ZLIB,
    /** One block, without a frame. */
    LZ4,
    /** One or more frames. */
    ZSTANDARD,
    /** One stream of the .xz format, which holds LZMA2. */
    XZ,
    /** One stream of RFC 1951, without a header or a checksum. */
    DEFLATE
  }

  public ForeignRange {
    if (offset < 0 || length < 0 || size < 0 || (codec == Codec.NONE && size != length)) {
      throw new IllegalArgumentException(
          "%d bytes at offset %d cannot be a range of %d bytes with the codec %s"
              .formatted(length, offset, size, codec));
    }
  }

  /** Bytes that the decoder gets as they are. */
  public static ForeignRange stored(long offset, int length) {
    return new ForeignRange(offset, length, Codec.NONE, length);
  }
}
