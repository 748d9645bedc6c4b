package dev.inlay.duckdb;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.tables.RowGroupScan;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One DuckDB thread's scan: it takes row groups, and cuts their batches into DuckDB's chunks. */
final class ChunkFiller implements Closeable {
  private final SharedScan scan;
  private final Map<Integer, CodeFiller> codeFillers = new HashMap<>();

  /** The batch's fields. One that is in dictionary codes has no entry. */
  private final Map<Integer, Assembled> fields = new HashMap<>();

  private SharedScan.@Nullable Share current;
  private @Nullable Batch batch;
  private int from;
  private int count;

  ChunkFiller(SharedScan scan) {
    this.scan = scan;
  }

  int columnCount() {
    return scan.types.size();
  }

  /** The place in the scan of the chunk's row group. */
  long position() {
    return Objects.requireNonNull(current).position();
  }

  /** Moves to the next chunk and returns its number of rows, or 0 once no row group is left. */
  int advance() throws IOException {
    from += count;
    count = 0;
    while (batch == null || from == batch.rowCount()) {
      from = 0;
      batch = current == null ? null : current.rows().next();
      if (batch != null) {
        assemble(batch);
        continue;
      }
      closeRowGroup();
      current = scan.next();
      if (current == null) {
        return 0;
      }
    }
    count = Math.min(batch.rowCount() - from, OutputVector.CHUNK_ROWS);
    return count;
  }

  private void assemble(Batch rows) throws InlayException {
    fields.clear();
    try {
      for (int i = 0; i < scan.shapes.size(); i++) {
        Shape shape = scan.shapes.get(i);
        if (rows.dictionary(shape.column()) == null) {
          fields.put(i, Assembled.of(shape, rows::column));
        }
      }
    } catch (InlayException corrupt) {
      throw located(corrupt);
    }
  }

  /** Writes the chunk that {@link #advance} moved to. */
  void fill(List<? extends OutputVector> chunk) throws IOException {
    Batch rows = Objects.requireNonNull(batch);
    try {
      for (int i = 0; i < scan.shapes.size(); i++) {
        Shape shape = scan.shapes.get(i);
        Assembled field = fields.get(i);
        if (field != null) {
          scan.types.get(i).fill(field, from, count, chunk.get(i));
        } else {
          ColumnVector dictionary = Objects.requireNonNull(rows.dictionary(shape.column()));
          codeFillers
              .computeIfAbsent(i, column -> new CodeFiller(shape))
              .fill(
                  dictionary,
                  rows.column(shape.column()),
                  from,
                  count,
                  (NativeVector) chunk.get(i));
        }
      }
    } catch (InlayException refused) {
      throw located(refused);
    }
  }

  private InlayException located(InlayException failure) {
    return failure.at(Objects.requireNonNull(current).rows().location().toString());
  }

  private void closeRowGroup() throws IOException {
    if (current != null) {
      try (RowGroupScan last = current.rows()) {
        current = null;
        scan.counters.add(last.stats());
      }
    }
  }

  @Override
  public void close() throws IOException {
    codeFillers.values().forEach(CodeFiller::close);
    closeRowGroup();
  }
}
