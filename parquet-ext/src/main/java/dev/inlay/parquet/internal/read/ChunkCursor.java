package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.chunk.HeadPage;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens the right decoder for a chunk, and gives each of its faults a place. */
final class ChunkCursor implements ChunkDecoder {
  private final Chunk chunk;
  private final PageReader pages;
  private final ChunkDecoder decoder;
  private @Nullable HeadPage head;

  ChunkCursor(Chunk chunk, Workspace workspace, int readAhead) throws IOException {
    this.chunk = chunk;
    this.pages = new PageReader(chunk, workspace.buffer(), readAhead);
    pages.allowRuns(workspace.vectorBytes());
    pages.follow(chunk.loadedLocations());
    try {
      chunk.requireReadable();
      head = HeadPages.read(chunk, pages);
      decoder =
          head == null
              ? new StandardDecoder(chunk, pages, workspace)
              : new EmbeddedDecoder(chunk, head, pages, workspace);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  boolean isEmbedded() {
    return head != null;
  }

  private ChunkFault locate(InlayException fault) {
    int page = pages.currentPage();
    String first = chunk.mayBeEmbedded() ? ", head page" : "";
    String place = page < 0 ? first : ", page " + page;
    if (head != null) {
      place += ", decoder %s (%s)".formatted(head.decoderName(), head.decoderHash().hex());
    }
    return chunk.fault(fault, place);
  }

  @Override
  public long seek(long row, long wantedEnd) throws IOException {
    try {
      return decoder.seek(row, wantedEnd);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  @Override
  public int rowsPerVector() {
    return decoder.rowsPerVector();
  }

  @Override
  public ColumnVector values(Rows rows) throws IOException {
    try {
      return decoder.values(rows);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  @Override
  public ColumnVector valuesToTest(Rows rows) throws IOException {
    try {
      return decoder.valuesToTest(rows);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  @Override
  public @Nullable ColumnVector codes(Rows rows) throws IOException {
    try {
      return decoder.codes(rows);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  @Override
  public void filter(ValueSet set, Rows rows) throws IOException {
    try {
      decoder.filter(set, rows);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  @Override
  public @Nullable ColumnVector dictionary(boolean complete) throws IOException {
    try {
      return decoder.dictionary(complete);
    } catch (InlayException e) {
      throw locate(e);
    }
  }

  @Override
  public void close() {
    decoder.close();
  }
}
