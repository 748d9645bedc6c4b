package dev.inlay.parquet.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.chunk.FileDecoders;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.internal.filter.ChunkStatistics;
import dev.inlay.parquet.internal.filter.WriterTrust;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.FileIndex;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.OriginalEntry;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.Trailer;
import dev.inlay.parquet.internal.io.BlockCache;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.io.Storage;
import dev.inlay.parquet.internal.read.Counters.Count;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What all scans of one file share: its storage, its parsed tail and its decoders. Thread-safe. */
public final class OpenFile {
  private record Held(Extent extent, byte[] bytes) {}

  private final Storage storage;
  private final FileTail tail;
  private final @Nullable Original original;
  private final List<Held> held;
  private final ReadOptions options;
  private final long[] firstRows;
  private final Counters shared = new Counters();
  private final ByteSource sharedSource;
  private final WriterTrust writer;
  private final Map<Long, Boolean> indexVerdicts = new ConcurrentHashMap<>();
  private final Map<Integer, DecoderModule> modules = new ConcurrentHashMap<>();
  private final AtomicBoolean warned = new AtomicBoolean();
  private @Nullable FileDecoders decoders;
  private volatile @Nullable Layout layout;
  private volatile boolean mispruned;

  private OpenFile(
      Storage storage,
      FileTail tail,
      @Nullable Original original,
      List<Held> held,
      ReadOptions options) {
    this.original = original;
    this.storage = storage;
    this.tail = tail;
    this.held = held;
    this.options = options;
    this.writer = WriterTrust.of(tail.footer().metadata().created_by);
    // Some writers get the footer's total wrong, and readers go by the row groups.
    List<RowGroup> groups = tail.footer().metadata().row_groups;
    firstRows = new long[groups.size() + 1];
    for (int i = 0; i < groups.size(); i++) {
      firstRows[i + 1] = firstRows[i] + groups.get(i).num_rows;
    }
    for (Held block : held) {
      shared.add(Count.BYTES_READ, block.bytes().length);
    }
    sharedSource = source(shared);
  }

  /** Reads the tail. Closes the storage if that fails. */
  public static OpenFile open(Storage storage, ReadOptions options) throws IOException {
    try {
      return read(storage, options);
    } catch (IOException | RuntimeException e) {
      try (storage) {
        throw e;
      }
    }
  }

  /** Reads the tail, and leaves the storage open whatever happens. */
  public static OpenFile read(Storage storage, ReadOptions options) throws IOException {
    try {
      // What is read here stays in memory, and for a small file that is all of it.
      List<Held> held = new ArrayList<>();
      FileTail.Source source =
          (offset, length) -> {
            byte[] bytes = new byte[length];
            storage.read(offset, ByteBuffer.wrap(bytes));
            held.add(new Held(new Extent(offset, length), bytes));
            return ByteBuffer.wrap(bytes);
          };
      FileTail tail = FileTail.read(source, storage.length(), new Place(storage.name()));
      OriginalEntry entry = tail.index() == null ? null : tail.index().original();
      Original original = entry == null ? null : Original.open(entry, storage);
      return new OpenFile(storage, tail, original, held, options);
    } catch (InlayException e) {
      throw storage.watch().explain(e);
    }
  }

  public OpenFile withOptions(ReadOptions other) {
    return new OpenFile(storage, tail, original, held, other);
  }

  /** A view of a wrapped file that takes its original from a checked copy. */
  public OpenFile withOriginalIn(Storage copy) {
    return new OpenFile(
        storage, tail, Objects.requireNonNull(original).readFrom(copy), held, options);
  }

  public Storage storage() {
    return storage;
  }

  public FileTail tail() {
    return tail;
  }

  /** Null unless the file is a wrapped one. */
  public @Nullable Original original() {
    return original;
  }

  private @Nullable Storage neighbour() {
    return original == null ? null : original.neighbour();
  }

  public ReadOptions options() {
    return options;
  }

  public Schema schema() {
    return tail.footer().schema();
  }

  public int rowGroupCount() {
    return firstRows.length - 1;
  }

  public RowGroup rowGroup(int ordinal) {
    return tail.footer().metadata().row_groups.get(ordinal);
  }

  public long firstRow(int rowGroup) {
    return firstRows[rowGroup];
  }

  public long rowCount() {
    return firstRows[rowGroupCount()];
  }

  /** The byte that decides which split a row group belongs to. Always inside the file. */
  public long midpoint(int rowGroup) {
    if (original != null) {
      // All chunks lie behind the original, where one split would get them all.
      double share = (firstRows[rowGroup] + firstRows[rowGroup + 1]) / 2.0 / rowCount();
      return Math.max(0, Math.min((long) (share * storage.length()), storage.length() - 1));
    }
    List<ColumnChunk> chunks = rowGroup(rowGroup).columns;
    long size = 0;
    for (ColumnChunk chunk : chunks) {
      size += chunk.meta_data.total_compressed_size;
    }
    long start = chunks.isEmpty() ? 0 : Chunks.pages(chunks.get(0)).offset();
    return Math.max(0, Math.min(start + size / 2, storage.length() - 1));
  }

  public int requireRowGroup(int ordinal) {
    if (ordinal < 0 || ordinal >= rowGroupCount()) {
      throw new IllegalArgumentException(
          "there is no row group %d: the file has %d".formatted(ordinal, rowGroupCount()));
    }
    return ordinal;
  }

  public void requireColumn(Column column) {
    List<Column> columns = schema().columns();
    if (column.index() >= columns.size() || !columns.get(column.index()).equals(column)) {
      throw new IllegalArgumentException(
          "column " + column + " is from another schema than that of " + storage.name());
    }
  }

  /** The program that wrote the standard chunks. */
  public WriterTrust writer() {
    return writer;
  }

  /**
   * Which offset indexes, by their place in the file, have been found to match their pages or not.
   */
  Map<Long, Boolean> indexVerdicts() {
    return indexVerdicts;
  }

  void noteMisprunedRows() {
    mispruned = true;
  }

  /** Whether a scan has failed for having ruled out rows by a wrong offset index. */
  public boolean hasMisprunedRows() {
    return mispruned;
  }

  /** The statistics of a column's embedded copy if it has one, or else the footer's. */
  public ChunkStatistics statistics(int rowGroup, Column column) {
    try {
      return RowGroupChunks.stored(this, sharedSource, rowGroup, column).statistics();
    } catch (CorruptDataException e) {
      // The footer has a checksum of its own.
      RowGroup group = rowGroup(rowGroup);
      return new ChunkStatistics(
          column, group.columns.get(column.index()).meta_data, group.num_rows, writer);
    }
  }

  public boolean isDual() {
    Trailer trailer = tail.trailer();
    return trailer != null && trailer.layout() == Layout.DUAL;
  }

  public Layout layout() throws IOException {
    Trailer trailer = tail.trailer();
    if (trailer != null) {
      return trailer.layout();
    }
    Layout known = layout;
    if (known == null) {
      known = new HeadPages(this).anyEmbedded() ? Layout.COMPACT : Layout.STANDARD;
      layout = known;
    }
    return known;
  }

  /** The file's bytes, and far behind them its neighbour's, with each request counted. */
  public ByteSource source(Counters counters) {
    Storage neighbour = neighbour();
    var cache =
        new BlockCache(
            (position, target) -> {
              int count = target.remaining();
              if (neighbour != null && position >= Original.NEIGHBOUR_START) {
                neighbour.read(position - Original.NEIGHBOUR_START, target);
              } else {
                storage.read(position, target);
              }
              counters.add(Count.BYTES_READ, count);
            });
    for (Held block : held) {
      cache.add(block.extent(), CompletableFuture.completedFuture(block.bytes()));
    }
    return cache;
  }

  /** For reads that serve every scan, such as that of a decoder. */
  public ByteSource sharedSource() {
    return sharedSource;
  }

  long sharedBytesRead() {
    return shared.get(Count.BYTES_READ);
  }

  /** A decoder that the index lists, checked against its hash. */
  public DecoderModule module(int ordinal) throws IOException {
    DecoderModule module = modules.get(ordinal);
    if (module == null) {
      FileIndex.StoredModule listed = Objects.requireNonNull(tail.index()).modules().get(ordinal);
      var page = ByteBuffer.allocate(Allocations.check(listed.headPage().length(), "a head page"));
      sharedSource.read(listed.headPage().offset(), page);
      module = HeadPage.parse(PageFrame.parse(page.flip()).body(page)).module();
      if (module == null || !Arrays.equals(module.hash().bytes(), listed.hash())) {
        throw new CorruptDataException(new Place("index"), "a decoder is not where it is listed");
      }
      modules.put(ordinal, module);
    }
    return module;
  }

  public Sandbox newSandbox() {
    return decoders().newSandbox();
  }

  synchronized FileDecoders decoders() {
    if (decoders == null) {
      Storage neighbour = neighbour();
      long bytes = storage.length() + (neighbour == null ? 0 : neighbour.length());
      decoders = new FileDecoders(options.limits(), options.policy(), new HeadPages(this), bytes);
    }
    return decoders;
  }

  /** Throws the cause in strict mode, and otherwise logs the file's first fallback. */
  void allowFallback(InlayException cause) throws InlayException {
    if (options.strict()) {
      throw cause;
    }
    if (warned.compareAndSet(false, true)) {
      LoggerFactory.getLogger("dev.inlay.parquet.InlayFile")
          .warn("Reading standard pages instead of embedded ones: {}", cause.getMessage());
    }
  }
}
