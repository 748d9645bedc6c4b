package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.Omission;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.jspecify.annotations.Nullable;

/**
 * What the index says of one column in one row group. The checksums are about {@code copy} if there
 * is one, and otherwise about the footer's chunk.
 *
 * @param module the decoder's position in {@link FileIndex#modules}, or {@link #STANDARD}
 * @param copy in a dual file, the embedded chunk as a compact footer would describe it, but with an
 *     empty path
 * @param pages for a standard chunk of a compact file, checksums that cover page headers too
 * @param omission why there is no embedded chunk, if the entry says so
 */
public record IndexedChunk(
    int module,
    @Nullable ColumnChunk copy,
    int columnIndexCrc,
    int offsetIndexCrc,
    int bloomFilterCrc,
    @Nullable PageChecksums pages,
    @Nullable Omission omission) {

  /** The module of a column that has no embedded chunk in this row group. */
  public static final int STANDARD = -1;

  private static final int MODULE_TAG = 1;
  private static final int COPY_TAG = 2;
  private static final int CHECKSUMS_TAG = 3;
  private static final int PAGES_TAG = 4;
  private static final int OMISSION_TAG = 5;

  /** By their numbers in the file. */
  private static final List<Omission> OMISSIONS =
      List.of(
          Omission.UNKNOWN,
          Omission.OVER_ALLOWANCE,
          Omission.NO_GAIN,
          Omission.EXCLUDED,
          Omission.RECORD_TOO_LARGE,
          Omission.NO_ROWS,
          Omission.LARGER);

  public boolean isEmbedded() {
    return module != STANDARD;
  }

  public void checkColumnIndex(ByteBuffer bytes) throws CorruptDataException {
    Checksums.check(bytes, columnIndexCrc, "the column index");
  }

  public void checkOffsetIndex(ByteBuffer bytes) throws CorruptDataException {
    Checksums.check(bytes, offsetIndexCrc, "the offset index");
  }

  /** Takes the filter's header and bits together. */
  public void checkBloomFilter(ByteBuffer bytes) throws CorruptDataException {
    Checksums.check(bytes, bloomFilterCrc, "the bloom filter");
  }

  /** Checks a whole page, header included, of a chunk that has such checksums. */
  public void checkPage(long offsetInChunk, ByteBuffer page) throws CorruptDataException {
    if (pages != null) {
      pages.check(offsetInChunk, page);
    }
  }

  static IndexedChunk parse(ByteBuffer bytes, int moduleCount) throws CorruptDataException {
    int module = STANDARD;
    ColumnChunk copy = null;
    PageChecksums pages = null;
    Omission omission = null;
    var checksums = new IndexInput(ByteBuffer.allocate(0));
    for (var in = new IndexInput(bytes); in.hasMore(); ) {
      long tag = in.varint();
      ByteBuffer field = in.sized();
      if (tag == MODULE_TAG) {
        long ordinal = new IndexInput(field).varint();
        if (ordinal >= moduleCount) {
          throw new CorruptDataException(
              Places.METADATA, "the index names a decoder that it does not list");
        }
        module = (int) ordinal;
      } else if (tag == COPY_TAG) {
        copy = Thrift.read(new ColumnChunk(), field);
      } else if (tag == CHECKSUMS_TAG) {
        checksums = new IndexInput(field);
      } else if (tag == PAGES_TAG) {
        pages = PageChecksums.parse(field);
      } else if (tag == OMISSION_TAG) {
        long number = new IndexInput(field).varint();
        omission = OMISSIONS.get(number < OMISSIONS.size() ? (int) number : 0);
      }
    }
    if (copy != null && (!copy.isSetMeta_data() || module == STANDARD)) {
      throw new CorruptDataException(
          Places.METADATA, "the index describes an embedded chunk only in part");
    }
    return new IndexedChunk(
        module, copy, checksums.crc(), checksums.crc(), checksums.crc(), pages, omission);
  }

  byte[] toBytes() {
    var out = new IndexOutput();
    if (isEmbedded()) {
      out.field(MODULE_TAG, varint(module));
    }
    if (copy != null) {
      out.field(COPY_TAG, Thrift.toBytes(copy));
    }
    var checksums = new IndexOutput();
    checksums.crc(columnIndexCrc);
    checksums.crc(offsetIndexCrc);
    checksums.crc(bloomFilterCrc);
    out.field(CHECKSUMS_TAG, checksums.toBytes());
    if (pages != null) {
      out.field(PAGES_TAG, pages.toBytes());
    }
    if (omission != null) {
      out.field(OMISSION_TAG, varint(OMISSIONS.indexOf(omission)));
    }
    return out.toBytes();
  }

  private static byte[] varint(int value) {
    var out = new IndexOutput();
    out.varint(value);
    return out.toBytes();
  }
}
