package dev.inlay.parquet.internal.write;

import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.FileIndex.StoredModule;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.PageChecksums;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.Thrift;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes chunks' pages, turns their offsets into file offsets, and decides where modules go. */
final class ChunkPlacer {
  /** A chunk repeats its module if it is at least this many times as large. */
  private static final int MODULE_REPEAT_RATIO = 100;

  /** The most that a number in Thrift or the index grows by, in a file of under 256 TB. */
  static final int OFFSET_BYTES = 7;

  /** The most that a module's field and its entry in the index take beside the module. */
  private static final int MODULE_FRAME_BYTES = 80;

  private final PositionOutputStream out;
  private final boolean checksumsStandardPages;
  private final List<StoredModule> modules = new ArrayList<>();
  private final Map<DecoderHash, Integer> moduleOrdinals = new HashMap<>();

  /** A written chunk, whose page index is still to be written. */
  record Placed(
      ColumnChunk chunk,
      int module,
      byte @Nullable [] columnIndex,
      byte @Nullable [] offsetIndex,
      @Nullable PageChecksums pages) {}

  ChunkPlacer(PositionOutputStream out, boolean checksumsStandardPages) {
    this.out = out;
    this.checksumsStandardPages = checksumsStandardPages;
  }

  List<StoredModule> modules() {
    return modules;
  }

  /** What an embedded chunk's head page takes, unless it is the first with its decoder. */
  static long headBytes(PreparedChunk chunk) {
    PreparedChunk.Head head = Objects.requireNonNull(chunk.head());
    byte[] body =
        head.page().toOddBytes(repeatsModule(head, chunk.pages().size()) ? head.module() : null);
    return (long) PageFrame.headPageHeader(body).length + body.length;
  }

  /** The most that being the first with its decoder adds to a chunk. */
  static long mostModuleBytes(DecoderModule module) {
    return (long) module.storedSize() + MODULE_FRAME_BYTES;
  }

  /** The most that a chunk's page index takes, wherever the chunk is placed. */
  static long mostPageIndexBytes(PreparedChunk chunk) {
    OffsetIndex offsets = chunk.offsetIndex();
    return (chunk.columnIndex() == null ? 0 : chunk.columnIndex().length)
        + (offsets == null
            ? 0
            : Thrift.toBytes(offsets).length + (long) OFFSET_BYTES * offsets.page_locations.size());
  }

  private static boolean repeatsModule(PreparedChunk.Head head, long pagesSize) {
    return (long) head.module().storedSize() * MODULE_REPEAT_RATIO < pagesSize;
  }

  Placed place(PreparedChunk chunk) throws IOException {
    long start = out.getPos();
    PreparedChunk.Head head = chunk.head();
    int module = head == null ? IndexedChunk.STANDARD : writeHead(head, chunk.pages().size());
    long base = out.getPos();
    PageChecksums checksums = head == null && checksumsStandardPages ? new PageChecksums() : null;
    chunk.pages().writeTo(new Sink(checksums));

    ColumnMetaData metadata = chunk.metadata();
    metadata.setTotal_compressed_size(out.getPos() - start);
    metadata.setData_page_offset(base + metadata.data_page_offset);
    if (head != null) {
      metadata.setTotal_uncompressed_size(metadata.total_compressed_size);
    }
    if (head != null || metadata.isSetDictionary_page_offset()) {
      metadata.setDictionary_page_offset(start);
    }
    OffsetIndex offsets = chunk.offsetIndex();
    if (offsets != null) {
      for (PageLocation page : offsets.page_locations) {
        page.offset += base;
      }
    }
    return new Placed(
        new ColumnChunk(0).setMeta_data(metadata),
        module,
        chunk.columnIndex(),
        offsets == null ? null : Thrift.toBytes(offsets),
        checksums);
  }

  private int writeHead(PreparedChunk.Head head, long pagesSize) throws IOException {
    DecoderModule module = head.module();
    int ordinal = moduleOrdinals.computeIfAbsent(module.hash(), unused -> modules.size());
    boolean first = ordinal == modules.size();
    boolean holdsModule = first || repeatsModule(head, pagesSize);
    byte[] body = head.page().toOddBytes(holdsModule ? module : null);
    byte[] header = PageFrame.headPageHeader(body);
    if (first) {
      modules.add(
          new StoredModule(
              module.hash().bytes(), new Extent(out.getPos(), (long) header.length + body.length)));
    }
    out.write(header);
    out.write(body);
    return ordinal;
  }

  private final class Sink implements PreparedChunk.PageSink {
    private final @Nullable PageChecksums checksums;
    private final CRC32 crc = new CRC32();
    private long pageLength;

    Sink(@Nullable PageChecksums checksums) {
      this.checksums = checksums;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      if (checksums != null) {
        crc.update(bytes, offset, length);
        pageLength += length;
      }
    }

    @Override
    public void endPage() {
      if (checksums != null) {
        checksums.add(pageLength, (int) crc.getValue());
        crc.reset();
        pageLength = 0;
      }
    }
  }
}
