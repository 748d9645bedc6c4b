package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.Place;
import dev.inlay.pages.chunk.ChunkWork;
import dev.inlay.pages.chunk.RangeSource;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.internal.filter.ChunkStatistics;
import dev.inlay.parquet.internal.filter.WriterTrust;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.EncryptedFileException;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.format.StoredBloomFilter;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.format.Thrift;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.io.ReadBuffer;
import dev.inlay.parquet.internal.standard.PageOpener;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;

/**
 * One copy of one column in one row group, whose indexes are read when first asked for.
 * Thread-safe. An index that fails our checksum is a fault; one that another writer got wrong is
 * treated as absent, since the pages can be read without it.
 */
public final class Chunk {
  private static final int BLOOM_HEADER_BYTES = 256;
  private static final int WALKING_READ_AHEAD = 256 << 10;

  private final OpenFile file;
  private final ByteSource source;
  private final int rowGroup;
  private final Column column;
  private final ColumnChunk thrift;
  private final @Nullable IndexedChunk entry;
  private final Once<PageLocations> locations = new Once<>();
  private final Once<ColumnIndex> columnIndex = new Once<>();
  private final Once<BloomFilter> bloomFilter = new Once<>();
  private volatile boolean pruned;
  private @Nullable ChunkWork work;

  /** {@code entry} is what our index says of this very copy, if it says anything. */
  Chunk(
      OpenFile file,
      ByteSource source,
      int rowGroup,
      Column column,
      ColumnChunk thrift,
      @Nullable IndexedChunk entry) {
    this.file = file;
    this.source = source;
    this.rowGroup = rowGroup;
    this.column = column;
    this.thrift = thrift;
    this.entry = entry;
  }

  OpenFile file() {
    return file;
  }

  ByteSource source() {
    return source;
  }

  @Nullable IndexedChunk entry() {
    return entry;
  }

  public Column column() {
    return column;
  }

  public long rowCount() {
    return file.rowGroup(rowGroup).num_rows;
  }

  public ColumnChunk thrift() {
    return thrift;
  }

  public ColumnMetaData metadata() {
    return thrift.meta_data;
  }

  /** All pages. Not yet checked against the file's length. */
  public Extent extent() {
    return Chunks.pages(thrift);
  }

  /** The dictionary page or head page, which is empty if the footer shows none. */
  public Extent dictionaryExtent() {
    Extent all = extent();
    long length = metadata().data_page_offset - all.offset();
    return new Extent(all.offset(), Math.max(0, Math.min(length, all.length())));
  }

  /** Whether this is the embedded one of a dual file's two copies. */
  boolean hasStandardCopy() {
    return entry != null && entry.copy() != null;
  }

  /** If true and there is no index entry, the first page header decides. */
  public boolean mayBeEmbedded() {
    return entry != null
        ? entry.isEmbedded()
        : file.tail().trailer() == null && Chunks.mayBeEmbedded(thrift);
  }

  void requireReadable() throws InlayException {
    if (thrift.isSetCrypto_metadata()) {
      throw new EncryptedFileException(Places.COLUMN);
    }
    String need =
        hasStandardCopy() ? null : file.tail().footer().newerNeed(rowGroup, column.index());
    if (need != null) {
      throw NewerFormatException.ofParquet(Places.COLUMN, need);
    }
    if (thrift.isSetFile_path() && !thrift.file_path.isEmpty()) {
      throw new InlayException(
          Places.COLUMN, "the chunk is kept in another file, which Inlay does not follow");
    }
  }

  public ChunkStatistics statistics() {
    return new ChunkStatistics(column, metadata(), rowCount(), writer());
  }

  /** What this scan's threads have drawn for the chunk from the file's grant of decoder work. */
  synchronized ChunkWork work(DecoderHash decoder) {
    if (work == null) {
      work = file.decoders().startRead(rowGroup, column.index(), decoder);
    }
    return work;
  }

  /** Where the pages' ranges come from, or null if the file wraps nothing. */
  public @Nullable RangeSource ranges(RangeReader reader) {
    Original original = file.original();
    return original == null ? null : original.ranges(source, reader);
  }

  WriterTrust writer() {
    return entry != null && entry.isEmbedded() ? WriterTrust.OURS : file.writer();
  }

  /**
   * A walk over the stored pages, with {@link PageReader#nextStored}. It holds one page at a time.
   */
  public PageReader pages() {
    return new PageReader(this, new ReadBuffer(false), WALKING_READ_AHEAD);
  }

  /** The page that an embedded chunk starts with. */
  public StoredPage headPage() throws IOException {
    StoredPage page = HeadPages.pagesOf(this).readFirst(true);
    if (!page.frame().embedded()) {
      throw new CorruptDataException(new Place("head page"), "found a standard page in its place");
    }
    return page;
  }

  /**
   * A standard chunk's dictionary in its stored order, with unused entries, or null if it has none.
   */
  public @Nullable ColumnVector storedDictionary() throws IOException {
    PageReader pages = HeadPages.pagesOf(this);
    if (extent().length() == 0 || !pages.peekFirst().isDictionary()) {
      return null;
    }
    return new PageOpener(column.type(), metadata().codec, () -> pages.readFirst(true))
        .dictionary()
        .values();
  }

  /** The decoder that the index lists for this embedded chunk. */
  public DecoderModule module() throws IOException {
    return file.module(Objects.requireNonNull(entry).module());
  }

  /** The offset index as its writer left it, right or wrong. */
  public @Nullable OffsetIndex storedOffsetIndex() throws IOException {
    Extent extent = Chunks.offsetIndex(thrift);
    if (extent == null) {
      return null;
    }
    var bytes = ByteBuffer.wrap(read(extent, "the offset index"));
    if (entry != null) {
      entry.checkOffsetIndex(bytes);
    }
    return Thrift.read(new OffsetIndex(), bytes);
  }

  /** The bytes of the column index as its writer left it, right or wrong. */
  public byte @Nullable [] storedColumnIndex() throws IOException {
    Extent extent = Chunks.columnIndex(thrift);
    if (extent == null) {
      return null;
    }
    byte[] bytes = read(extent, "the column index");
    if (entry != null) {
      entry.checkColumnIndex(ByteBuffer.wrap(bytes));
    }
    return bytes;
  }

  /** The bloom filter's header and bits. */
  byte @Nullable [] storedBloomFilter() throws IOException {
    Extent extent = Chunks.bloomFilter(thrift);
    if (extent == null) {
      return null;
    }
    if (extent.length() == 0) {
      long length = Math.min(BLOOM_HEADER_BYTES, file.tail().dataEnd() - extent.offset());
      var start = ByteBuffer.wrap(read(new Extent(extent.offset(), length), "the bloom filter"));
      long bits = Thrift.read(new BloomFilterHeader(), start).numBytes;
      extent = new Extent(extent.offset(), start.position() + bits);
    }
    byte[] bytes = read(extent, "the bloom filter");
    if (entry != null) {
      entry.checkBloomFilter(ByteBuffer.wrap(bytes));
    }
    return bytes;
  }

  public @Nullable PageLocations locations() throws IOException {
    return locations.get(
        () -> {
          OffsetIndex index = storedOffsetIndex();
          PageLocations pages =
              index == null ? null : PageLocations.of(index, extent(), rowCount());
          return pages != null && (writer().isOurs() || OffsetIndexCheck.passes(this, pages))
              ? pages
              : null;
        });
  }

  /** Notes that rows have been ruled out by the page indexes. */
  public void notePruning() {
    pruned = true;
  }

  /**
   * Sets the offset index aside, having met a page that it does not describe. Reading may go on,
   * unless rows have been ruled out by wrong row numbers.
   */
  IOException misindexed(PageLocations index, int page) throws IOException {
    var fault =
        new CorruptDataException(
            Places.PAGE, "the page is not the one that the offset index describes");
    if (entry != null && entry.isEmbedded()) {
      return fault;
    }
    file.indexVerdicts().put(thrift.offset_index_offset, false);
    locations.value = null;
    boolean harmless = !pruned || OffsetIndexCheck.numbersRowsRightly(this, index);
    if (!harmless) {
      file.noteMisprunedRows();
    }
    return new ChunkFault(this, fault(fault, ", page " + page).fault(), harmless);
  }

  /** The offset index if something has already needed it. */
  @Nullable PageLocations loadedLocations() {
    return locations.value;
  }

  public @Nullable ColumnIndex columnIndex() throws IOException {
    return columnIndex.get(
        () -> {
          byte[] bytes = storedColumnIndex();
          return bytes == null ? null : Thrift.read(new ColumnIndex(), ByteBuffer.wrap(bytes));
        });
  }

  public @Nullable BloomFilter bloomFilter() throws IOException {
    // Both copies share the filter, so it may be the very thing that failed its checksum.
    return entry == null && file.isDual() ? null : bloomFilter.get(this::parseBloomFilter);
  }

  private @Nullable BloomFilter parseBloomFilter() throws IOException {
    byte[] stored = storedBloomFilter();
    try {
      StoredBloomFilter parsed = stored == null ? null : StoredBloomFilter.parse(stored);
      return parsed == null ? null : parsed.filter();
    } catch (CorruptDataException writtenWrongly) {
      // It has passed any checksum, and even an embedded chunk's may be another writer's.
      return null;
    }
  }

  private byte[] read(Extent extent, String what) throws IOException {
    extent.within(file.tail().dataEnd(), what);
    byte[] bytes = new byte[Allocations.check(extent.length(), what)];
    source.read(extent.offset(), ByteBuffer.wrap(bytes));
    return bytes;
  }

  /** Names this chunk, and then the place inside it, in a fault. */
  ChunkFault fault(InlayException fault, String inside) {
    String place = "%s, row group %d, column %s".formatted(file.storage().name(), rowGroup, column);
    return new ChunkFault(this, fault.at(place + inside), false);
  }

  private interface Parser<T> {
    @Nullable T parse() throws IOException;
  }

  private final class Once<T> {
    private volatile @Nullable T value;
    private boolean loaded;

    synchronized @Nullable T get(Parser<T> parser) throws IOException {
      if (!loaded && !thrift.isSetCrypto_metadata()) {
        try {
          value = parser.parse();
        } catch (InlayException e) {
          if (entry != null && (entry.isEmbedded() || !(e.getCause() instanceof TException))) {
            throw fault(e, "");
          }
        }
      }
      loaded = true;
      return value;
    }
  }
}
