package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.format.KeyValues;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.OutputFile;

/** Converts a file into different row groups, which means that every chunk is encoded afresh. */
public final class Regrouping implements Closeable {
  private final Footer input;
  private final WriteOptions options;
  private final RowGroupWriter writer;

  public Regrouping(Footer input, OutputFile output, WriteOptions options) throws IOException {
    this.input = input;
    this.options = options;
    this.writer = new RowGroupWriter(output, input.schema(), withBloomFiltersOf(input, options));
  }

  private static WriteOptions withBloomFiltersOf(Footer input, WriteOptions options) {
    WriteOptions all = options;
    for (Column column : input.schema().columns()) {
      boolean filtered =
          input.metadata().row_groups.stream()
              .anyMatch(group -> Chunks.bloomFilter(group.columns.get(column.index())) != null);
      if (filtered && ColumnPlan.canHaveBloomFilter(column)) {
        all = all.withBloomFilter(column.name());
      }
    }
    return all;
  }

  /** Takes the input's next rows. */
  public void write(List<ColumnVector> vectors) throws IOException {
    writer.write(vectors);
  }

  /** Returns the output's length. */
  public long finish() throws IOException {
    writer.endRowGroup();
    keepSortingColumns();
    writer.finish(KeyValues.putAll(Footers.like(input), options.metadata()));
    return writer.dataSize();
  }

  /** A part of a sorted row group is sorted; parts of several need not be. */
  private void keepSortingColumns() {
    Iterator<RowGroup> sources = input.metadata().row_groups.iterator();
    var source = new RowGroup();
    long sourceEnd = 0;
    long start = 0;
    for (RowGroup group : writer.rowGroups()) {
      while (sourceEnd <= start && sources.hasNext()) {
        source = sources.next();
        sourceEnd += source.num_rows;
      }
      start += group.num_rows;
      if (start <= sourceEnd) {
        group.setSorting_columns(source.sorting_columns);
      }
    }
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
