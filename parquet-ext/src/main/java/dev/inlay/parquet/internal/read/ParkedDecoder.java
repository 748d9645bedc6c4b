package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueSet;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads an embedded chunk without keeping its decoder open, for tables so wide that the heap could
 * not hold every column's decoder. It opens the chunk, copies out some rows, and closes it again.
 */
final class ParkedDecoder implements ChunkDecoder {
  /** How many batches a segment holds, which is what spreads the cost of opening. */
  private static final long VECTORS_PER_SEGMENT =
      Math.max(1, Math.min(64, Runtime.getRuntime().maxMemory() >> 26));

  private final Chunk chunk;
  private final Workspace workspace;
  private final int readAhead;
  private final Segment segment;
  private @Nullable ChunkCursor unused;
  private int rowsPerVector;

  /** Takes over a cursor that has just been opened. */
  ParkedDecoder(Chunk chunk, Workspace workspace, int readAhead, ChunkCursor opened) {
    this.chunk = chunk;
    this.workspace = workspace;
    this.readAhead = readAhead;
    this.segment = new Segment(chunk.column().type(), workspace);
    this.unused = opened;
  }

  private ChunkCursor open() throws IOException {
    ChunkCursor cursor = unused != null ? unused : new ChunkCursor(chunk, workspace, readAhead);
    unused = null;
    return cursor;
  }

  @Override
  public long seek(long row, long wantedEnd) throws IOException {
    if (row >= segment.end()) {
      try (ChunkCursor cursor = open()) {
        long ready = cursor.seek(row, chunk.rowCount()) - row;
        rowsPerVector = cursor.rowsPerVector();
        var rows = new Rows();
        rows.setRun(row, (int) Math.min(ready, rowsPerVector * VECTORS_PER_SEGMENT));
        segment.set(row, cursor.values(rows).copy());
      }
    }
    return Math.min(segment.end(), wantedEnd);
  }

  @Override
  public int rowsPerVector() {
    return rowsPerVector;
  }

  @Override
  public ColumnVector values(Rows rows) {
    return segment.pick(rows);
  }

  @Override
  public @Nullable ColumnVector codes(Rows rows) {
    return null;
  }

  @Override
  public void filter(ValueSet set, Rows rows) {
    rows.keepMembers(set, segment.pick(rows), workspace);
  }

  @Override
  public @Nullable ColumnVector dictionary(boolean complete) throws IOException {
    try (ChunkCursor cursor = open()) {
      return cursor.dictionary(complete);
    }
  }

  @Override
  public void close() {
    if (unused != null) {
      unused.close();
    }
  }
}
