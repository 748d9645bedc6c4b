package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.internal.format.Codecs;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.io.Buffers;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Decompresses a standard chunk's pages and picks the decoders of their levels and values. */
public final class PageOpener {
  /** Reads the page that a chunk starts with. */
  public interface DictionarySource {
    StoredPage read() throws IOException;
  }

  private final ColumnType type;
  private final CompressionCodec codec;
  private final DictionarySource dictionaryPage;
  private byte[] buffer = {};
  private PageHeader header = new PageHeader();
  private PageBytes expanded = new PageBytes(buffer, 0, 0);
  private @Nullable PageDictionary dictionary;

  public PageOpener(ColumnType type, CompressionCodec codec, DictionarySource dictionaryPage) {
    this.type = type;
    this.codec = codec;
    this.dictionaryPage = dictionaryPage;
  }

  public static Encoding encodingOf(PageHeader header) {
    return header.type == PageType.DATA_PAGE_V2
        ? header.data_page_header_v2.encoding
        : header.data_page_header.encoding;
  }

  public static boolean usesDictionary(@Nullable Encoding encoding) {
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }

  public PageDictionary dictionary() throws IOException {
    if (dictionary == null) {
      StoredPage page = dictionaryPage.read();
      Encoding encoding = page.frame().header().dictionary_page_header.encoding;
      if (encoding != Encoding.PLAIN && !usesDictionary(encoding)) {
        throw new CorruptDataException(
            Places.PAGE, "a dictionary cannot be encoded as " + encoding);
      }
      // Not into the reused buffer, which may hold the data page that needs the dictionary.
      PageBytes bytes = expand(page, codec, 0, new byte[0]);
      dictionary = new PageDictionary(type, bytes, page.frame().valueCount());
    }
    return dictionary;
  }

  /** Decompresses a data page, for {@link #open} and {@link #countRows}. */
  public void expand(StoredPage page) throws InlayException {
    header = page.frame().header();
    DataPageHeaderV2 v2 = header.data_page_header_v2;
    if (header.type == PageType.DATA_PAGE_V2) {
      long levels = (long) v2.repetition_levels_byte_length + v2.definition_levels_byte_length;
      expanded =
          expand(page, v2.is_compressed ? codec : CompressionCodec.UNCOMPRESSED, levels, buffer);
    } else {
      expanded = expand(page, codec, 0, buffer);
    }
    buffer = expanded.array();
  }

  /** The rows that start in the expanded page. */
  public long countRows() throws CorruptDataException {
    HybridDecoder repetitions = takeRepetitions(expanded.duplicate());
    if (repetitions == null) {
      return slotCount();
    }
    byte[] levels = new byte[Math.min(slotCount(), 2048)];
    long rows = 0;
    for (int left = slotCount(); left > 0; left -= levels.length) {
      int count = Math.min(left, levels.length);
      repetitions.readBytes(levels, 0, count, type.maxRepetition());
      for (int i = 0; i < count; i++) {
        rows += levels[i] == 0 ? 1 : 0;
      }
    }
    return rows;
  }

  public int slotCount() {
    return header.type == PageType.DATA_PAGE_V2
        ? header.data_page_header_v2.num_values
        : header.data_page_header.num_values;
  }

  private @Nullable HybridDecoder takeRepetitions(PageBytes bytes) throws CorruptDataException {
    int max = type.maxRepetition();
    return header.type == PageType.DATA_PAGE_V2
        ? levels(bytes.take(header.data_page_header_v2.repetition_levels_byte_length), max)
        : takeLevels(bytes, header.data_page_header.repetition_level_encoding, max, slotCount());
  }

  /** Starts the expanded page. Returns whether it yields codes, as a flat column's may. */
  public boolean open(PageSlots slots) throws IOException {
    PageBytes bytes = expanded.duplicate();
    int count = slotCount();
    int max = type.maxDefinition();
    HybridDecoder repetitions = takeRepetitions(bytes);
    HybridDecoder definitions =
        header.type == PageType.DATA_PAGE_V2
            ? levels(bytes.take(header.data_page_header_v2.definition_levels_byte_length), max)
            : takeLevels(bytes, header.data_page_header.definition_level_encoding, max, count);
    Encoding encoding = encodingOf(header);
    slots.start(count, repetitions, definitions, values(bytes, encoding, slots.values()));
    return usesDictionary(encoding) && !type.isRepeated();
  }

  /** The first {@code stored} bytes of the body are not compressed. */
  private static PageBytes expand(
      StoredPage page, CompressionCodec codec, long stored, byte[] reused) throws InlayException {
    if (page.frame().embedded()) {
      throw new CorruptDataException(
          Places.PAGE, "expected a standard page, found an embedded one");
    }
    ByteBuffer body = page.body();
    int size = page.frame().header().uncompressed_page_size;
    if (stored < 0 || stored > Math.min(size, body.remaining())) {
      throw new CorruptDataException(Places.PAGE, "the page's levels are longer than the page");
    }
    int plain = (int) stored;
    Codecs.checkSize(codec, body.remaining() - plain, size - plain);
    byte[] target = Buffers.reserve(reused, (long) size + PageBytes.SLACK, "the page");
    int start = body.arrayOffset() + body.position();
    System.arraycopy(body.array(), start, target, 0, plain);
    Codecs.decompress(
        codec, body.array(), start + plain, body.remaining() - plain, target, plain, size - plain);
    return new PageBytes(target, 0, size);
  }

  private static @Nullable HybridDecoder takeLevels(
      PageBytes bytes, Encoding encoding, int max, int count) throws CorruptDataException {
    if (max == 0) {
      return null;
    }
    if (encoding == Encoding.RLE) {
      return levels(bytes.take(bytes.readInt()), max);
    }
    if (encoding != Encoding.BIT_PACKED) {
      throw new CorruptDataException(Places.PAGE, "levels cannot be encoded as " + encoding);
    }
    return HybridDecoder.packedFromTop(bytes.take(((long) count * bits(max) + 7) / 8), bits(max));
  }

  private static @Nullable HybridDecoder levels(PageBytes bytes, int max)
      throws CorruptDataException {
    return max == 0 ? null : new HybridDecoder(bytes, bits(max));
  }

  private static int bits(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  private ValueDecoder values(PageBytes bytes, Encoding encoding, ValueDecoder before)
      throws IOException {
    PhysicalType physical = type.physical();
    boolean suits =
        switch (encoding) {
          case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY -> true;
          case RLE -> physical == PhysicalType.BOOLEAN;
          case DELTA_BINARY_PACKED ->
              physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
          case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
              type.isVariable() || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
          case BYTE_STREAM_SPLIT -> !type.isVariable() && physical != PhysicalType.BOOLEAN;
          case BIT_PACKED -> false;
        };
    if (!suits) {
      throw new CorruptDataException(
          Places.PAGE, physical + " values cannot be encoded as " + encoding);
    }
    return switch (encoding) {
      case PLAIN_DICTIONARY, RLE_DICTIONARY ->
          type.isRepeated() ? dictionary().valueDecoder(bytes) : dictionary().codeDecoder(bytes);
      case RLE ->
          new PlainDecoders.Booleans(
              new HybridDecoder(bytes.remaining() == 0 ? bytes : bytes.take(bytes.readInt()), 1));
      case DELTA_BINARY_PACKED -> new DeltaIntegers(bytes, type.width());
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaBytes(bytes, type.width(), false, null);
      case DELTA_BYTE_ARRAY -> new DeltaBytes(bytes, type.width(), true, before);
      case BYTE_STREAM_SPLIT -> new PlainDecoders.SplitStreams(bytes, type.width());
      default -> PlainDecoders.plain(bytes, type, slotCount());
    };
  }
}
