package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;

/** A file's chunks as stored bytes, for copying and verifying. As thread-safe as its source. */
public final class StoredChunks {
  private static final int LONGEST_BLOOM_HEADER = 256;

  private final FileTail tail;
  private final FileTail.Source source;
  private final Map<Integer, DecoderModule> modules = new ConcurrentHashMap<>();

  /** One copy of a chunk, and the index entry whose checksums cover it, if any does. */
  public record Stored(ColumnChunk chunk, @Nullable IndexedChunk entry) {}

  public StoredChunks(FileTail tail, FileTail.Source source) {
    this.tail = tail;
    this.source = source;
  }

  public Footer footer() {
    return tail.footer();
  }

  private @Nullable IndexedChunk entry(int rowGroup, int column) throws CorruptDataException {
    FileIndex index = tail.index();
    return index == null ? null : index.chunk(rowGroup, column);
  }

  /** The chunk that the footer describes, of either kind. */
  public Stored inFooter(int rowGroup, int column) throws CorruptDataException {
    IndexedChunk entry = entry(rowGroup, column);
    ColumnChunk chunk = footer().metadata().row_groups.get(rowGroup).columns.get(column);
    return new Stored(chunk, entry == null || entry.copy() != null ? null : entry);
  }

  /** Null if the footer's chunk is embedded. */
  public @Nullable Stored standard(int rowGroup, int column) throws IOException {
    Stored stored = inFooter(rowGroup, column);
    ColumnChunk chunk = stored.chunk();
    IndexedChunk entry = stored.entry();
    boolean embedded =
        tail.index() != null
            ? entry != null && entry.isEmbedded()
            : Chunks.mayBeEmbedded(chunk)
                && chunk.meta_data.num_values > 0
                && pages(stored).peek().embedded();
    return embedded ? null : stored;
  }

  /** Null unless the index lists an embedded chunk. */
  public @Nullable Stored embedded(int rowGroup, int column) throws CorruptDataException {
    IndexedChunk entry = entry(rowGroup, column);
    if (entry == null || !entry.isEmbedded()) {
      return null;
    }
    ColumnChunk copy = entry.copy();
    return copy == null ? inFooter(rowGroup, column) : new Stored(copy, entry);
  }

  public PageWalker pages(Stored stored) throws CorruptDataException {
    return pages(Chunks.pages(stored.chunk()), stored.chunk().meta_data.num_values);
  }

  public PageWalker pages(Extent extent, long values) throws CorruptDataException {
    return new PageWalker(source, extent, values, tail.dataEnd());
  }

  /** The head page that an embedded chunk starts with. */
  public PageWalker.Page headPage(Extent chunk) throws IOException {
    PageWalker.Page page = pages(chunk, 0).read(chunk.end());
    if (!page.frame().embedded() || !page.frame().isDictionary()) {
      throw new CorruptDataException("an embedded chunk does not start with a head page");
    }
    return page;
  }

  /** A module that the index lists, checked against its hash. */
  public DecoderModule module(FileIndex index, int ordinal) throws IOException {
    DecoderModule module = modules.get(ordinal);
    if (module == null) {
      FileIndex.StoredModule listed = index.modules().get(ordinal);
      module = HeadPage.parse(headPage(listed.headPage()).body()).module();
      if (module == null || !Arrays.equals(module.hash().bytes(), listed.hash())) {
        throw new CorruptDataException("a decoder is not where the index says");
      }
      modules.put(ordinal, module);
    }
    return module;
  }

  public @Nullable FileIndex index() {
    return tail.index();
  }

  public byte @Nullable [] columnIndex(Stored stored) throws IOException {
    Extent extent = Chunks.columnIndex(stored.chunk());
    if (extent == null) {
      return null;
    }
    byte[] bytes = read(extent, "the column index");
    if (stored.entry() != null) {
      stored.entry().checkColumnIndex(ByteBuffer.wrap(bytes));
    }
    return bytes;
  }

  public @Nullable OffsetIndex offsetIndex(Stored stored) throws IOException {
    Extent extent = Chunks.offsetIndex(stored.chunk());
    if (extent == null) {
      return null;
    }
    var bytes = ByteBuffer.wrap(read(extent, "the offset index"));
    if (stored.entry() != null) {
      stored.entry().checkOffsetIndex(bytes);
    }
    return Thrift.read(new OffsetIndex(), bytes);
  }

  /** The header and bits of the filter that both copies of a chunk share. */
  public byte @Nullable [] bloomFilter(int rowGroup, int column) throws IOException {
    Extent extent = Chunks.bloomFilter(inFooter(rowGroup, column).chunk());
    if (extent == null) {
      return null;
    }
    if (extent.length() == 0) {
      long length = Math.min(LONGEST_BLOOM_HEADER, tail.dataEnd() - extent.offset());
      var start = ByteBuffer.wrap(read(new Extent(extent.offset(), length), "the bloom filter"));
      long bits = Thrift.read(new BloomFilterHeader(), start).numBytes;
      extent = new Extent(extent.offset(), start.position() + bits);
    }
    byte[] bytes = read(extent, "the bloom filter");
    IndexedChunk entry = entry(rowGroup, column);
    if (entry != null) {
      entry.checkBloomFilter(ByteBuffer.wrap(bytes));
    }
    return bytes;
  }

  public byte[] read(Extent extent, String what) throws IOException {
    int length = Allocations.check(extent.within(tail.dataEnd(), what).length(), what);
    byte[] bytes = new byte[length];
    source.read(extent.offset(), length).get(bytes);
    return bytes;
  }
}
