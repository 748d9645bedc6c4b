package dev.inlay.spark.internal.iceberg;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.spark.internal.read.SplitScan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** The batches of one split. Each is valid until {@link #hasNext} is called again. */
final class SplitReader implements CloseableIterator<ColumnarBatch> {
  private final InlayFile file;
  private final StructType schema;
  private final SplitScan batches;
  private @Nullable ColumnarBatch pending;
  private boolean closed;

  private SplitReader(InlayFile file, StructType schema, SplitScan batches) {
    this.file = file;
    this.schema = schema;
    this.batches = batches;
  }

  /** {@code asBatches} says that Iceberg gets the batches themselves, and not their rows. */
  static SplitReader open(SplitRequest request, boolean asBatches, ExecutorCounters counters)
      throws IOException, LeftToIceberg {
    Schema schema = request.schema;
    if (schema == null) {
      throw new LeftToIceberg("no schema");
    }
    InlayFile file;
    try {
      file = InlayFile.open(new StreamedInput(request.file), request.options);
    } catch (InlayException e) {
      throw new LeftToIceberg("a footer that we cannot read: " + e.getMessage());
    }
    try {
      var projection = new IdProjection(file, schema, request.mapping, request.constants);
      ScanBuilder rows =
          projection
              .binder()
              .select(file.scan())
              .range(request.start, request.end)
              .batchRows(request.batchRows);
      RowFilter filter =
          ResidualFilters.of(request.filter, schema, request.caseSensitive).on(projection.binder());
      if (filter != null) {
        // To apply deletes, Iceberg counts a batch's positions on from that of its first row.
        if (asBatches && schema.findField(MetadataColumns.ROW_POSITION.fieldId()) != null) {
          rows.rowGroups(groupsWithMatches(file, request, filter, counters));
        } else {
          rows.filter(filter);
        }
      }
      return new SplitReader(
          file,
          projection.schema(),
          new SplitScan(rows.build(), projection.fields(), counters::add));
    } catch (IOException | LeftToIceberg | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private static int[] groupsWithMatches(
      InlayFile file, SplitRequest request, RowFilter filter, ExecutorCounters counters)
      throws IOException {
    IntStream.Builder groups = IntStream.builder();
    for (int group = 0; group < file.rowGroupCount(); group++) {
      ScanBuilder rows = file.scan().range(request.start, request.end).rowGroups(group);
      try (Scan matches = rows.columns(List.of()).filter(filter).build()) {
        if (matches.next() != null) {
          groups.add(group);
        }
        counters.add(ScanStats.NONE, matches.stats());
      }
    }
    return groups.build().toArray();
  }

  StructType schema() {
    return schema;
  }

  @Override
  public boolean hasNext() {
    if (pending == null && !closed) {
      try {
        pending = batches.next();
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
    return pending != null;
  }

  @Override
  public ColumnarBatch next() {
    ColumnarBatch batch = hasNext() ? pending : null;
    if (batch == null) {
      throw new NoSuchElementException();
    }
    pending = null;
    return batch;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      pending = null;
      try (file) {
        batches.close();
      }
    }
  }
}
