package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import dev.inlay.pages.chunk.Zstandard;
import dev.inlay.parquet.foreign.ForeignRange;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/** Expands the ranges of a foreign file. Thread-safe. */
public final class RangeCodecs {
  private RangeCodecs() {}

  /** Fails if no stream of the range's codec and length expands to its size. */
  public static void checkSize(ForeignRange range) throws CorruptDataException {
    long bestRatio =
        switch (range.codec()) {
          case NONE -> 1;
          case LZ4 -> 256;
          case ZLIB, DEFLATE -> 1_032;
          case ZSTANDARD, XZ -> 32_768;
        };
    if (range.size() > bestRatio * range.length()) {
      throw wrongSize(range);
    }
  }

  /** Expands the range's bytes, which start at {@code from}, to exactly its size. */
  public static void expand(ForeignRange range, byte[] stored, int from, byte[] target, int at)
      throws CorruptDataException {
    int length = range.length();
    int size = range.size();
    int found;
    try {
      found =
          switch (range.codec()) {
            case NONE -> {
              System.arraycopy(stored, from, target, at, size);
              yield size;
            }
            case ZLIB, DEFLATE ->
                inflate(
                    new Inflater(range.codec() == ForeignRange.Codec.DEFLATE),
                    stored,
                    from,
                    length,
                    target,
                    at,
                    size);
            case LZ4 -> new Lz4Decompressor().decompress(stored, from, length, target, at, size);
            case ZSTANDARD -> Zstandard.expand(stored, from, length, target, at, size);
            case XZ -> Xz.expand(stored, from, length, target, at, size);
          };
    } catch (IOException | DataFormatException | RuntimeException e) {
      throw new CorruptDataException(
          placeOf(range), "they are not valid " + range.codec() + ": " + e.getMessage(), e);
    }
    if (found != size) {
      throw wrongSize(range);
    }
  }

  private static int inflate(
      Inflater inflater, byte[] stored, int from, int length, byte[] target, int at, int size)
      throws DataFormatException {
    try {
      inflater.setInput(stored, from, length);
      int found = inflater.inflate(target, at, size);
      // The stream's checksum comes after its last byte.
      return inflater.inflate(new byte[1]) == 0 && inflater.finished() ? found : -1;
    } finally {
      inflater.end();
    }
  }

  private static CorruptDataException wrongSize(ForeignRange range) {
    return new CorruptDataException(
        placeOf(range), "they do not expand to the declared " + range.size() + " bytes");
  }

  private static Place placeOf(ForeignRange range) {
    return new Place("the " + range.length() + " bytes at offset " + range.offset());
  }

  /** Apart, so that the library is loaded only for a file that needs it. */
  private static final class Xz {
    /** What the strongest preset needs. */
    private static final int MEMORY_KIB = 65 << 10;

    static int expand(byte[] stored, int from, int length, byte[] target, int at, int size)
        throws IOException {
      var bytes = new ByteArrayInputStream(stored, from, length);
      try (var in = new SingleXZInputStream(bytes, MEMORY_KIB, BasicArrayCache.getInstance())) {
        int found = in.readNBytes(target, at, size);
        return in.read() < 0 ? found : -1;
      }
    }
  }
}
