package dev.inlay.parquet.internal.write;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Omission;
import dev.inlay.parquet.internal.format.Checksums;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.FileIndex;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.OriginalEntry;
import dev.inlay.parquet.internal.format.Thrift;
import dev.inlay.parquet.internal.format.Trailer;
import dev.inlay.parquet.internal.write.ChunkPlacer.Placed;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a file from front to back: for each row group the footer's chunks, a dual file's
 * embedded copies and the bloom filters; then the page indexes, the index, the trailer and the
 * footer.
 */
final class FileAssembler implements Closeable {
  /** A dual file's entry in the index, without a copy: its length, checksums and reason. */
  static final int ENTRY_BYTES = 18;

  /** The most that the trailer and the index take beside the decoders' and the chunks' entries. */
  static final int MOST_INDEX_FRAME_BYTES = Trailer.LENGTH + 16;

  /**
   * The sizes and offsets that a copy's description gains once placed, and the fields around it.
   */
  private static final int COPY_NUMBERS = 12;

  private static final long BLOCK_SIZE_HINT = 128 << 20;

  private final PositionOutputStream out;
  private final Layout layout;
  private final ChunkPlacer placer;
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private @Nullable OriginalEntry original;
  private int rowGroupStart;
  private long length;
  private boolean closed;

  /** One column of one row group. */
  private static final class Entry {
    final Placed inFooter;
    @Nullable PreparedChunk waitingCopy;
    @Nullable Placed copy;
    byte @Nullable [] waitingBloomFilter;
    int bloomFilterCrc;
    @Nullable Omission omission;

    Entry(Placed inFooter) {
      this.inFooter = inFooter;
    }
  }

  FileAssembler(OutputFile file, Layout layout) throws IOException {
    this.out = file.create(BLOCK_SIZE_HINT);
    this.layout = layout;
    this.placer = new ChunkPlacer(out, layout == Layout.COMPACT);
    try {
      writeInt(FileTail.MAGIC);
    } catch (IOException | RuntimeException e) {
      try (out) {
        throw e;
      }
    }
  }

  /** The most that an embedded copy adds to its entry in the index. */
  static long mostCopyEntryBytes(PreparedChunk copy) {
    return Thrift.toBytes(copy.metadata()).length + COPY_NUMBERS * (ChunkPlacer.OFFSET_BYTES + 1L);
  }

  /** The bytes written so far. */
  long position() throws IOException {
    return closed ? length : out.getPos();
  }

  /** For bytes that go before the chunks. */
  OutputStream stream() {
    return out;
  }

  void setOriginal(OriginalEntry entry) {
    original = entry;
  }

  /** Takes the columns of the open row group in order. */
  void add(EncodedColumn encoded) throws IOException {
    PreparedChunk embedded = encoded.embedded();
    PreparedChunk inFooter =
        layout == Layout.COMPACT && embedded != null ? embedded : encoded.standard();
    var entry = new Entry(placer.place(Objects.requireNonNull(inFooter)));
    entry.waitingBloomFilter = encoded.bloomFilter();
    entry.waitingCopy = layout == Layout.DUAL ? embedded : null;
    entry.omission = encoded.omission();
    entries.add(entry);
  }

  private void placeCopies() throws IOException {
    for (Entry entry : entries.subList(rowGroupStart, entries.size())) {
      if (entry.waitingCopy != null) {
        entry.waitingCopy.metadata().setPath_in_schema(List.of());
        entry.copy = placer.place(entry.waitingCopy);
        entry.waitingCopy = null;
      }
    }
  }

  /** Returns the row group's description, to which the caller may add sorting columns. */
  RowGroup endRowGroup(long rows) throws IOException {
    placeCopies();
    var group = new RowGroup(new ArrayList<>(), 0, rows).setTotal_compressed_size(0);
    for (Entry entry : entries.subList(rowGroupStart, entries.size())) {
      writeBloomFilter(entry);
      ColumnChunk chunk = entry.inFooter.chunk();
      group.columns.add(chunk);
      group.total_byte_size += chunk.meta_data.total_uncompressed_size;
      group.total_compressed_size += chunk.meta_data.total_compressed_size;
    }
    if (!group.columns.isEmpty()) {
      group.setFile_offset(Chunks.pages(group.columns.get(0)).offset());
    }
    if (rowGroups.size() <= Short.MAX_VALUE) {
      group.setOrdinal((short) rowGroups.size());
    }
    rowGroups.add(group);
    rowGroupStart = entries.size();
    return group;
  }

  private void writeBloomFilter(Entry entry) throws IOException {
    byte[] filter = entry.waitingBloomFilter;
    if (filter == null) {
      return;
    }
    for (Placed placed :
        entry.copy == null ? List.of(entry.inFooter) : List.of(entry.inFooter, entry.copy)) {
      placed
          .chunk()
          .meta_data
          .setBloom_filter_offset(out.getPos())
          .setBloom_filter_length(filter.length);
    }
    out.write(filter);
    entry.bloomFilterCrc = crc(filter);
    entry.waitingBloomFilter = null;
  }

  List<RowGroup> rowGroups() {
    return rowGroups;
  }

  /** Adds the row groups to the footer, writes all that is left, and closes the file. */
  void finish(Footer footer) throws IOException {
    writePageIndexes(entries.stream().map(entry -> entry.inFooter).toList());
    writePageIndexes(
        entries.stream().filter(entry -> entry.copy != null).map(entry -> entry.copy).toList());
    footer.metadata().setRow_groups(rowGroups);
    footer.metadata().setNum_rows(rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum());
    byte[] footerBytes = footer.toBytes();
    if (layout != Layout.STANDARD) {
      List<IndexedChunk> chunks = entries.stream().map(FileAssembler::indexed).toList();
      byte[] index = FileIndex.toBytes(layout, placer.modules(), chunks, original);
      var trailer = Trailer.of(layout, out.getPos(), index, footerBytes);
      out.write(index);
      out.write(trailer.toBytes());
    }
    out.write(footerBytes);
    writeInt(footerBytes.length);
    writeInt(FileTail.MAGIC);
    length = out.getPos();
    close();
  }

  private void writePageIndexes(List<Placed> chunks) throws IOException {
    for (Placed placed : chunks) {
      byte[] index = placed.columnIndex();
      if (index != null) {
        placed.chunk().setColumn_index_offset(out.getPos()).setColumn_index_length(index.length);
        out.write(index);
      }
    }
    for (Placed placed : chunks) {
      byte[] index = placed.offsetIndex();
      if (index != null) {
        placed.chunk().setOffset_index_offset(out.getPos()).setOffset_index_length(index.length);
        out.write(index);
      }
    }
  }

  private static IndexedChunk indexed(Entry entry) {
    Placed placed = entry.copy == null ? entry.inFooter : entry.copy;
    return new IndexedChunk(
        placed.module(),
        entry.copy == null ? null : placed.chunk(),
        crc(placed.columnIndex()),
        crc(placed.offsetIndex()),
        entry.bloomFilterCrc,
        placed.pages(),
        entry.omission);
  }

  private static int crc(byte @Nullable [] bytes) {
    return bytes == null ? 0 : Checksums.crc(ByteBuffer.wrap(bytes));
  }

  private void writeInt(int value) throws IOException {
    out.write(
        ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(value).array());
  }

  /** Without {@link #finish}, this leaves a file that has no footer. */
  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      out.close();
    }
  }
}
