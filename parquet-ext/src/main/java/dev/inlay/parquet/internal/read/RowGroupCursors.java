package dev.inlay.parquet.internal.read;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Column;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** One thread's decoders in one row group, each opened when it is first needed. */
public final class RowGroupCursors implements AutoCloseable {
  private final RowGroupChunks chunks;
  private final Workspace workspace;
  private final Map<Integer, ChunkDecoder> open = new HashMap<>();

  public RowGroupCursors(RowGroupChunks chunks, Workspace workspace) {
    this.chunks = chunks;
    this.workspace = workspace;
  }

  public RowGroupChunks chunks() {
    return chunks;
  }

  public ChunkDecoder get(Column column) throws IOException {
    ChunkDecoder decoder = open.get(column.index());
    if (decoder == null) {
      decoder = new ChunkCursor(chunks.get(column), workspace, chunks.readAhead());
      open.put(column.index(), decoder);
    }
    return decoder;
  }

  /**
   * Falls back to the faulty chunk's standard copy, or throws its fault. All decoders then start
   * afresh, so that the caller can repeat the step that failed from any row.
   */
  public void recover(ChunkFault fault) throws InlayException {
    chunks.fallBack(fault);
    close();
    workspace.closeSandbox();
  }

  @Override
  public void close() {
    open.values().forEach(ChunkDecoder::close);
    open.clear();
  }
}
