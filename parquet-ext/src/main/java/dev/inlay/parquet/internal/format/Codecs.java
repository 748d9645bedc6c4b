package dev.inlay.parquet.internal.format;

import com.github.luben.zstd.Zstd;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.chunk.Zstandard;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Parquet's compression codecs, without Hadoop. Thread-safe. */
public final class Codecs {
  private static final int DEFAULT_ZSTD_LEVEL = 3;
  private static final int MAX_ZSTD_LEVEL = 22;
  private static final int STREAM_BUFFER = 8 << 10;

  private Codecs() {}

  /** Returns the declared size if these many bytes could expand to it, and the heap can hold it. */
  public static int checkSize(CompressionCodec codec, int compressedLength, int declaredSize)
      throws InlayException {
    long bestRatio =
        switch (codec) {
          case UNCOMPRESSED -> 1;
          case SNAPPY -> 22;
          case LZ4, LZ4_RAW, LZO -> 256;
          case GZIP -> 1_032;
          case ZSTD -> 32_768;
          case BROTLI -> Integer.MAX_VALUE;
        };
    if (declaredSize < 0 || declaredSize > bestRatio * compressedLength) {
      throw new CorruptDataException(
          Places.PAGE,
          "%d bytes of %s cannot expand to %d".formatted(compressedLength, codec, declaredSize));
    }
    return Allocations.check(declaredSize, "the page");
  }

  /** Expands bytes to a new array of exactly the declared size. */
  public static byte[] decompress(
      CompressionCodec codec, byte[] input, int offset, int length, int size)
      throws InlayException {
    byte[] output = new byte[checkSize(codec, length, size)];
    decompress(codec, input, offset, length, output, 0, size);
    return output;
  }

  /** Expands bytes to exactly {@code size} bytes of an array sized with {@link #checkSize}. */
  public static void decompress(
      CompressionCodec codec, byte[] input, int offset, int length, byte[] output, int at, int size)
      throws CorruptDataException {
    if (size == 0) {
      return;
    }
    long found;
    try {
      found =
          switch (codec) {
            case UNCOMPRESSED -> {
              System.arraycopy(input, offset, output, at, size);
              yield size;
            }
            case ZSTD -> Zstandard.expand(input, offset, length, output, at, size);
            // The native code trusts the length that the stream begins with.
            case SNAPPY ->
                Snappy.uncompressedLength(input, offset, length) == size
                    ? Snappy.uncompress(input, offset, length, output, at)
                    : -1;
            case GZIP, BROTLI ->
                drain(codec, new ByteArrayInputStream(input, offset, length), output, at, size);
            case LZ4, LZ4_RAW, LZO ->
                BlockCodecs.decompress(codec, input, offset, length, output, at, size);
          };
    } catch (IOException | RuntimeException e) {
      throw new CorruptDataException(
          Places.PAGE, "the page is not valid " + codec + ": " + e.getMessage(), e);
    }
    if (found != size) {
      throw new CorruptDataException(
          Places.PAGE, "the page does not expand to its declared " + size + " bytes");
    }
  }

  private static int drain(
      CompressionCodec codec, InputStream compressed, byte[] output, int at, int size)
      throws IOException {
    try (InputStream in =
        codec == CompressionCodec.GZIP
            ? new GZIPInputStream(compressed, STREAM_BUFFER)
            : new BrotliInputStream(compressed)) {
      int count = in.readNBytes(output, at, size);
      return in.read() < 0 ? count : -1;
    }
  }

  /** Throws {@link IllegalArgumentException} unless {@link #compress} takes these settings. */
  public static void checkWritable(CompressionCodec codec, OptionalInt level) {
    if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
      throw new IllegalArgumentException(
          codec + " can be read but not written; use ZSTD, SNAPPY, GZIP, LZ4_RAW or UNCOMPRESSED");
    }
    if (level.isEmpty()) {
      return;
    }
    if (codec != CompressionCodec.ZSTD && codec != CompressionCodec.GZIP) {
      throw new IllegalArgumentException(codec + " has no levels; only ZSTD and GZIP do");
    }
    int lowest = codec == CompressionCodec.ZSTD ? Zstd.minCompressionLevel() : 0;
    int highest = codec == CompressionCodec.ZSTD ? MAX_ZSTD_LEVEL : Deflater.BEST_COMPRESSION;
    if (level.getAsInt() < lowest || level.getAsInt() > highest) {
      throw new IllegalArgumentException(
          "%s has no level %d; its highest is %d".formatted(codec, level.getAsInt(), highest));
    }
  }

  /** Compresses bytes into a new array. */
  public static byte[] compress(
      CompressionCodec codec, OptionalInt level, byte[] input, int offset, int length)
      throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> Arrays.copyOfRange(input, offset, offset + length);
      case ZSTD -> zstandard(level.orElse(DEFAULT_ZSTD_LEVEL), input, offset, length);
      case SNAPPY -> {
        byte[] output = new byte[Snappy.maxCompressedLength(length)];
        yield Arrays.copyOf(output, Snappy.compress(input, offset, length, output, 0));
      }
      case GZIP -> gzip(level.orElse(Deflater.DEFAULT_COMPRESSION), input, offset, length);
      case LZ4_RAW -> BlockCodecs.compressLz4(input, offset, length);
      case LZ4 -> BlockCodecs.compressFramedLz4(input, offset, length);
      case BROTLI, LZO -> throw new IllegalArgumentException(codec + " cannot be written");
    };
  }

  private static byte[] zstandard(int level, byte[] input, int offset, int length) {
    byte[] output = new byte[(int) Zstd.compressBound(length)];
    long size = Zstd.compressByteArray(output, 0, output.length, input, offset, length, level);
    return Arrays.copyOf(output, (int) size);
  }

  private static byte[] gzip(int level, byte[] input, int offset, int length) throws IOException {
    var output = new ByteArrayOutputStream();
    try (var gzip =
        new GZIPOutputStream(output, STREAM_BUFFER) {
          {
            def.setLevel(level);
          }
        }) {
      gzip.write(input, offset, length);
    }
    return output.toByteArray();
  }
}
