package dev.inlay.parquet.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.chunk.RangeSource;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.ForeignRange.Codec;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.format.RangeCodecs;
import dev.inlay.parquet.internal.format.RangeList;
import dev.inlay.parquet.internal.io.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Fetches, checks and expands the ranges that pages name. For one thread. */
public final class RangeReader {
  // The work that docs/decoder-abi.md lists.
  private static final long UNITS_PER_RANGE = 1024;
  private static final long UNITS_PER_COMPRESSED_BYTE = 32;
  private static final long EXPANDED_BYTES_PER_UNIT = 8;

  private byte[] compressed = {};

  /**
   * The source for one original.
   *
   * @param original has the original's first byte at position 0
   * @param mismatch what to say of bytes that fail their checksum
   */
  public RangeSource of(ByteSource original, long length, String mismatch) {
    return list -> new Fetch(RangeList.parse(list, length), original, mismatch);
  }

  private final class Fetch implements RangeSource.Joined {
    private final RangeList list;
    private final ByteSource original;
    private final String mismatch;
    private int size;
    private int compressedBytes;
    private long work;

    Fetch(RangeList list, ByteSource original, String mismatch) {
      this.list = list;
      this.original = original;
      this.mismatch = mismatch;
      size = list.inline().remaining();
      for (ForeignRange range : list.ranges()) {
        size += range.size();
        work += UNITS_PER_RANGE;
        if (range.codec() != Codec.NONE) {
          compressedBytes += range.length();
          work +=
              UNITS_PER_COMPRESSED_BYTE * range.length() + range.size() / EXPANDED_BYTES_PER_UNIT;
        }
      }
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public long work() {
      return work;
    }

    @Override
    public void copyTo(byte[] target, int offset) throws IOException {
      int start = offset + list.inline().remaining();
      list.inline().get(0, target, offset, start - offset);
      fetch(target, start);
      int at = start;
      int from = 0;
      for (ForeignRange range : list.ranges()) {
        if (range.codec() != Codec.NONE) {
          RangeCodecs.expand(range, compressed, from, target, at);
          from += range.length();
        }
        at += range.size();
      }
    }

    /** Ranges that are not compressed go straight to their place. */
    private void fetch(byte[] target, int start) throws IOException {
      if (compressed.length < compressedBytes) {
        compressed = new byte[Allocations.check(compressedBytes, "a page's ranges")];
      }
      var crc = new CRC32();
      int at = start;
      int from = 0;
      for (ForeignRange range : list.ranges()) {
        boolean plain = range.codec() == Codec.NONE;
        byte[] array = plain ? target : compressed;
        int position = plain ? at : from;
        original.read(range.offset(), ByteBuffer.wrap(array, position, range.length()));
        crc.update(array, position, range.length());
        at += range.size();
        from += plain ? 0 : range.length();
      }
      // The checksum that was found is not told: it is of a file that the reader did not name.
      if ((int) crc.getValue() != list.crc()) {
        throw new CorruptDataException(
            Places.PAGE, mismatch + ": the page's ranges fail their CRC checksum");
      }
    }
  }
}
