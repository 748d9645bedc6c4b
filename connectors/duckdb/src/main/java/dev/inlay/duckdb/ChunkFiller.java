package dev.inlay.duckdb;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.tables.RowGroupScan;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One DuckDB thread's scan: it takes row groups, and cuts their batches into DuckDB's chunks. */
final class ChunkFiller implements Closeable {
  private final SharedScan scan;
  private final List<Assembled> fields = new ArrayList<>();
  private @Nullable RowGroupScan current;
  private long position;
  private int rows;
  private int next;

  ChunkFiller(SharedScan scan) {
    this.scan = scan;
  }

  int columnCount() {
    return scan.types.size();
  }

  /** The place in the scan of the row group that the last chunk came from. */
  long position() {
    return position;
  }

  /** Returns the number of rows written, or 0 once no row group is left. */
  int fill(List<? extends OutputVector> chunk) throws IOException {
    while (current == null || !hasRows(current, scan.shapes)) {
      close();
      SharedScan.Share share = scan.next();
      if (share == null) {
        return 0;
      }
      current = share.rows();
      position = share.position();
    }
    int count = Math.min(rows - next, OutputVector.CHUNK_ROWS);
    try {
      for (int i = 0; i < fields.size(); i++) {
        scan.types.get(i).fill(fields.get(i), next, count, chunk.get(i));
      }
    } catch (InlayException refused) {
      throw refused.at(current.location().toString());
    }
    next += count;
    return count;
  }

  private boolean hasRows(RowGroupScan rowGroup, List<Shape> shapes) throws IOException {
    while (next == rows) {
      Batch batch = rowGroup.next();
      if (batch == null) {
        return false;
      }
      fields.clear();
      try {
        for (Shape shape : shapes) {
          fields.add(Assembled.of(shape, batch::column));
        }
      } catch (InlayException corrupt) {
        throw corrupt.at(rowGroup.location().toString());
      }
      rows = batch.rowCount();
      next = 0;
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    try (RowGroupScan last = current) {
      current = null;
      if (last != null) {
        scan.counters.add(last.stats());
      }
    }
  }
}
