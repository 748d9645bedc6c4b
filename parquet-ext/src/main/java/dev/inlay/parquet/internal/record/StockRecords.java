package dev.inlay.parquet.internal.record;

import dev.inlay.parquet.hadoop.RecordCounters;
import dev.inlay.parquet.internal.io.HeapClaim;
import dev.inlay.parquet.internal.io.StreamStorage;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Function;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.filter.RecordFilter;
import org.apache.parquet.filter.UnboundRecordFilter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.RecordMaterializer;
import org.jspecify.annotations.Nullable;

/** The records of a standard file from some row on: parquet-java prunes, decodes and assembles. */
final class StockRecords<T> implements RecordSource<T> {
  private static final int USUAL_PAGES = 2 << 20;

  private final StreamStorage storage;
  private final HeapClaim heap = new HeapClaim();
  private final ParquetFileReader file;
  private final RecordProjection<T> projection;
  private final RecordMaterializer<T> materializer;
  private final @Nullable UnboundRecordFilter unboundFilter;
  private final long rowCount;
  private final long startRow;

  private @Nullable PageReadStore pages;
  private @Nullable RecordReader<T> reader;
  private Iterable<ColumnReader> columns = List.of();
  private @Nullable RecordFilter filter;

  /** The rows of this row group that the page index has kept; null if it has kept all. */
  private PrimitiveIterator.@Nullable OfLong keptRows;

  private long firstRow;
  private long rowsLeft;
  private long rowsGiven;
  private long rowIndex = -1;
  private int rowGroupIndex = -1;

  /** Closing the records closes the storage. */
  static <T> StockRecords<T> open(
      StreamStorage storage,
      Function<FileMetaData, RecordProjection<T>> project,
      ParquetReadOptions options,
      long startRow)
      throws IOException {
    var view = new StockView(storage.name(), storage, storage.length());
    ParquetMetadata footer = view.footer(options);
    RecordProjection<T> projection = project.apply(footer.getFileMetaData());
    SeekableInputStream stream = storage.detachStream();
    Closeable unowned = stream;
    try {
      var reader =
          new ParquetFileReader(
              view, footer, StockPruning.within(options, footer.getFileMetaData()), stream);
      unowned = reader;
      return new StockRecords<>(storage, reader, projection, options, startRow);
    } catch (IOException | RuntimeException | Error e) {
      try (Closeable closing = unowned) {
        throw e;
      }
    }
  }

  private StockRecords(
      StreamStorage storage,
      ParquetFileReader file,
      RecordProjection<T> projection,
      ParquetReadOptions options,
      long startRow) {
    this.storage = storage;
    this.file = file;
    this.projection = projection;
    this.startRow = startRow;
    var filters = new RecordFilters<>(projection, options);
    this.materializer = filters.filteringMaterializer();
    this.unboundFilter = filters.unbound();
    file.setRequestedSchema(projection.columns().getType());
    this.rowCount = file.getFilteredRecordCount();
    for (BlockMetaData group : file.getRowGroups()) {
      if (startRow == 0 || group.getRowIndexOffset() + group.getRowCount() > startRow) {
        break;
      }
      file.skipNextRowGroup();
      rowGroupIndex += group.getRowCount() > 0 ? 1 : 0;
    }
  }

  @Override
  public boolean next() throws IOException {
    while (rowsLeft > 0 || nextRowGroup()) {
      heap.noteProgress();
      rowsLeft--;
      rowIndex = keptRows == null ? rowIndex + 1 : firstRow + keptRows.nextLong();
      if (rowIndex >= startRow) {
        rowsGiven++;
        return true;
      }
      // A filter that counts rows must see these too.
      boolean unused = isMatch();
      skipRow();
    }
    return false;
  }

  @Override
  public @Nullable T materialize() {
    if (isMatch()) {
      return Objects.requireNonNull(reader).read();
    }
    skipRow();
    return null;
  }

  @Override
  public long rowIndex() {
    return rowIndex;
  }

  @Override
  public int rowGroupIndex() {
    return rowGroupIndex;
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  @Override
  public RecordCounters counters() {
    return new RecordCounters(0, 0, 0, rowsGiven);
  }

  @Override
  public void close() throws IOException {
    try (storage;
        heap;
        file) {
      releasePages();
    }
  }

  private boolean isMatch() {
    return filter == null || filter.isMatch();
  }

  private void skipRow() {
    for (ColumnReader column : columns) {
      do {
        if (column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()) {
          column.skip();
        }
        column.consume();
      } while (column.getCurrentRepetitionLevel() > 0);
    }
  }

  private boolean nextRowGroup() throws IOException {
    releasePages();
    heap.await(nextRowGroupBytes());
    PageReadStore next;
    try {
      next = file.readNextFilteredRowGroup();
      pages = next;
    } catch (IOException | RuntimeException e) {
      storage.watch().requireCurrent();
      throw e;
    }
    if (next == null) {
      heap.close();
      return false;
    }
    storage.watch().requireCurrent();
    reader = projection.columns().getRecordReader(next, materializer, FilterCompat.get(this::bind));
    heap.noteFilled();
    keptRows = next.getRowIndexes().orElse(null);
    firstRow = next.getRowIndexOffset().orElse(0L);
    rowIndex = firstRow - 1;
    rowsLeft = next.getRowCount();
    rowGroupIndex++;
    return true;
  }

  /** Only a filter is shown the column readers, which can pass a row without its converters. */
  private RecordFilter bind(Iterable<ColumnReader> readers) {
    columns = readers;
    filter = unboundFilter == null ? null : unboundFilter.bind(readers);
    return () -> true;
  }

  /** parquet-java holds a row group's chunks whole, and an expanded page of each. */
  private long nextRowGroupBytes() {
    List<BlockMetaData> groups = file.getRowGroups();
    if (rowGroupIndex + 1 >= groups.size()) {
      return 0;
    }
    Set<ColumnPath> read = projection.paths();
    return groups.get(rowGroupIndex + 1).getColumns().stream()
        .filter(chunk -> read.contains(chunk.getPath()))
        .mapToLong(
            chunk -> chunk.getTotalSize() + Math.min(chunk.getTotalUncompressedSize(), USUAL_PAGES))
        .sum();
  }

  private void releasePages() {
    reader = null;
    columns = List.of();
    filter = null;
    if (pages != null) {
      pages.close();
      pages = null;
    }
  }
}
