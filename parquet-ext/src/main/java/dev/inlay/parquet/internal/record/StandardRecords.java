package dev.inlay.parquet.internal.record;

import java.io.IOException;
import java.util.Objects;
import java.util.PrimitiveIterator;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.RecordReader;
import org.jspecify.annotations.Nullable;

/** The records of a file with no embedded chunk: parquet-java prunes, decodes and assembles. */
final class StandardRecords<T> implements RecordSource<T> {
  private final ParquetFileReader file;
  private final Projection<T> projection;
  private final FilterCompat.Filter filter;
  private final long rowCount;

  private @Nullable PageReadStore pages;
  private @Nullable RecordReader<T> reader;

  /** The rows of this row group that the page index has kept; null if it has kept all. */
  private PrimitiveIterator.@Nullable OfLong keptRows;

  private long firstRow;
  private long rowsLeft;
  private long rowIndex = -1;
  private int rowGroupIndex = -1;

  StandardRecords(ParquetFileReader file, ReadSupport<T> support, ParquetReadOptions options) {
    this.file = file;
    this.projection = Projection.of(support, file.getFileMetaData(), options);
    this.filter =
        options.useRecordFilter() && options.getRecordFilter() != null
            ? options.getRecordFilter()
            : FilterCompat.NOOP;
    file.setRequestedSchema(projection.columns().getType());
    this.rowCount = file.getFilteredRecordCount();
  }

  @Override
  public boolean next() throws IOException {
    if (rowsLeft == 0 && !nextRowGroup()) {
      return false;
    }
    rowsLeft--;
    rowIndex = keptRows == null ? rowIndex + 1 : firstRow + keptRows.nextLong();
    return true;
  }

  @Override
  public @Nullable T materialize() {
    RecordReader<T> records = Objects.requireNonNull(reader);
    T record = records.read();
    if (record == null && !records.shouldSkipCurrentRecord()) {
      rowsLeft = 0; // An unbound filter has run to the end of the row group.
    }
    return record;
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
  public void close() throws IOException {
    try (file) {
      releasePages();
    }
  }

  private boolean nextRowGroup() throws IOException {
    releasePages();
    PageReadStore next = file.readNextFilteredRowGroup();
    if (next == null) {
      return false;
    }
    pages = next;
    reader = projection.columns().getRecordReader(next, projection.materializer(), filter);
    keptRows = next.getRowIndexes().orElse(null);
    firstRow = next.getRowIndexOffset().orElse(0L);
    rowIndex = firstRow - 1;
    rowsLeft = next.getRowCount();
    rowGroupIndex++;
    return true;
  }

  private void releasePages() {
    if (pages != null) {
      pages.close();
      pages = null;
    }
  }
}
