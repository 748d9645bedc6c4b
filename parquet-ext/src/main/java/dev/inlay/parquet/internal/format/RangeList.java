package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.chunk.RangedPages;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.ForeignRange.Codec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What a wrapped file's page holds: some bytes of its own, and ranges of the original.
 *
 * @param crc of the ranges as they are stored, one after another
 */
public record RangeList(ByteBuffer inline, List<ForeignRange> ranges, int crc) {
  private static final int MOST_RANGES = 1 << 16;
  private static final int CODEC_BITS = 4;
  private static final List<Codec> CODECS = List.of(Codec.values());

  /** Takes the original's length, within which all ranges must lie. */
  public static RangeList parse(byte[] bytes, long originalLength) throws InlayException {
    var in = new IndexInput(ByteBuffer.wrap(bytes), Places.PAGE, "the list of ranges");
    ByteBuffer inline = in.sized();
    int crc = in.crc();
    List<ForeignRange> ranges = new ArrayList<>();
    long end = 0;
    long stored = 0;
    long expanded = inline.remaining();
    while (in.hasMore()) {
      long step = in.varint();
      long offset = end + ((step >>> 1) ^ -(step & 1));
      long packed = in.varint();
      long length = packed >>> CODEC_BITS;
      int codec = (int) (packed & ((1 << CODEC_BITS) - 1));
      if (codec >= CODECS.size()) {
        throw new NewerFormatException(Places.PAGE, "range codec " + codec);
      }
      long size = CODECS.get(codec) == Codec.NONE ? length : in.varint();
      if (ranges.size() == MOST_RANGES
          || length > RangedPages.MAX_SIZE - stored
          || size > RangedPages.MAX_SIZE - expanded) {
        throw new CorruptDataException(
            Places.PAGE,
            "the page is past the limit of %d ranges and %d bytes"
                .formatted(MOST_RANGES, RangedPages.MAX_SIZE));
      }
      end = new Extent(offset, length).within(originalLength, "a range of the original").end();
      stored += length;
      expanded += size;
      var range = new ForeignRange(offset, (int) length, CODECS.get(codec), (int) size);
      RangeCodecs.checkSize(range);
      ranges.add(range);
    }
    return new RangeList(inline, ranges, crc);
  }

  public byte[] toBytes() {
    var out = new IndexOutput();
    byte[] own = new byte[inline.remaining()];
    inline.get(inline.position(), own);
    out.sized(own);
    out.crc(crc);
    long end = 0;
    for (ForeignRange range : ranges) {
      long step = range.offset() - end;
      out.varint((step << 1) ^ (step >> (Long.SIZE - 1)));
      out.varint(((long) range.length() << CODEC_BITS) | CODECS.indexOf(range.codec()));
      if (range.codec() != Codec.NONE) {
        out.varint(range.size());
      }
      end = range.offset() + range.length();
    }
    return out.toBytes();
  }
}
