package dev.inlay.parquet.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.internal.filter.ChunkStatistics;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.EncryptedFileException;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.Thrift;
import dev.inlay.parquet.internal.io.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;

/**
 * One copy of one column in one row group, whose indexes are read when first asked for.
 * Thread-safe. An index that fails our checksum is a fault; one that another writer got wrong is
 * treated as absent, since the pages can be read without it.
 */
public final class Chunk {
  private static final int BLOOM_HEADER_BYTES = 64;

  private final OpenFile file;
  private final ByteSource source;
  private final int rowGroup;
  private final Column column;
  private final ColumnChunk thrift;
  private final @Nullable IndexedChunk entry;
  private final Once<PageLocations> locations = new Once<>();
  private final Once<ColumnIndex> columnIndex = new Once<>();
  private final Once<BloomFilter> bloomFilter = new Once<>();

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
      throw new EncryptedFileException();
    }
    if (thrift.isSetFile_path() && !thrift.file_path.isEmpty()) {
      throw new InlayException("the chunk is kept in another file, which Inlay does not follow");
    }
  }

  public ChunkStatistics statistics() {
    boolean ours = entry != null && entry.isEmbedded();
    return new ChunkStatistics(column, metadata(), rowCount(), ours || file.trustsBounds(column));
  }

  public @Nullable PageLocations locations() throws IOException {
    return locations.get(
        Chunks.offsetIndex(thrift),
        bytes -> {
          if (entry != null) {
            entry.checkOffsetIndex(bytes);
          }
          return PageLocations.of(Thrift.read(new OffsetIndex(), bytes), extent(), rowCount());
        });
  }

  /** The offset index if something has already needed it. */
  @Nullable PageLocations loadedLocations() {
    return locations.value;
  }

  public @Nullable ColumnIndex columnIndex() throws IOException {
    return columnIndex.get(
        Chunks.columnIndex(thrift),
        bytes -> {
          if (entry != null) {
            entry.checkColumnIndex(bytes);
          }
          return Thrift.read(new ColumnIndex(), bytes);
        });
  }

  public @Nullable BloomFilter bloomFilter() throws IOException {
    Extent stated = Chunks.bloomFilter(thrift);
    if (entry == null && file.isDual()) {
      // Both copies share the filter, so it may be the very thing that failed its checksum.
      return null;
    }
    if (stated == null || stated.length() > 0) {
      return bloomFilter.get(stated, this::parseBloomFilter);
    }
    return bloomFilter.get(
        new Extent(stated.offset(), BLOOM_HEADER_BYTES),
        start -> {
          long bits = Thrift.read(new BloomFilterHeader(), start).numBytes;
          return parseBloomFilter(read(new Extent(stated.offset(), start.position() + bits)));
        });
  }

  private @Nullable BloomFilter parseBloomFilter(ByteBuffer bytes) throws CorruptDataException {
    if (entry != null) {
      entry.checkBloomFilter(bytes);
    }
    BloomFilterHeader header = Thrift.read(new BloomFilterHeader(), bytes);
    if (!header.algorithm.isSetBLOCK()
        || !header.hash.isSetXXHASH()
        || !header.compression.isSetUNCOMPRESSED()
        || header.numBytes <= 0
        || header.numBytes > bytes.remaining()
        || header.numBytes % BlockSplitBloomFilter.LOWER_BOUND_BYTES != 0) {
      return null;
    }
    byte[] bits = new byte[header.numBytes];
    bytes.get(bits);
    return new BlockSplitBloomFilter(bits);
  }

  private ByteBuffer read(Extent extent) throws IOException {
    extent.within(file.storage().length(), "an index of the chunk");
    var bytes = ByteBuffer.allocate(Allocations.check(extent.length(), "an index of the chunk"));
    source.read(extent.offset(), bytes);
    return bytes.flip();
  }

  /** Names this chunk, and then the place inside it, in a fault. */
  ChunkFault fault(InlayException fault, String inside) {
    String place = "%s, row group %d, column %s".formatted(file.storage().name(), rowGroup, column);
    return new ChunkFault(this, fault.at(place + inside));
  }

  private interface Parser<T> {
    @Nullable T parse(ByteBuffer bytes) throws IOException;
  }

  private final class Once<T> {
    private volatile @Nullable T value;
    private boolean loaded;

    synchronized @Nullable T get(@Nullable Extent extent, Parser<T> parser) throws IOException {
      if (!loaded && extent != null && !thrift.isSetCrypto_metadata()) {
        try {
          value = parser.parse(read(extent));
        } catch (InlayException e) {
          if (entry != null) {
            throw fault(e, "");
          }
        }
      }
      loaded = true;
      return value;
    }
  }
}
