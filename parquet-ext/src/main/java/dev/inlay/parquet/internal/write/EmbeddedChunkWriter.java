package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkWriter;
import dev.inlay.pages.chunk.EncodedChunk;
import dev.inlay.pages.chunk.EncodedPage;
import dev.inlay.parquet.internal.format.PageFrame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;

/** Encodes one embedded chunk, and gives it Parquet's page headers, statistics and page index. */
final class EmbeddedChunkWriter {
  private final ColumnType type;
  private final ChunkStatistics statistics;
  private final ChunkWriter writer;

  EmbeddedChunkWriter(ColumnPlan plan, ChunkOptions options) {
    var gathered = new ChunkStatistics(plan);
    type = plan.column().type();
    statistics = gathered;
    writer =
        new ChunkWriter(
            type,
            options,
            page -> {
              gathered.add(page);
              gathered.endPage();
            });
  }

  void append(ColumnVector vector) throws IOException {
    writer.append(vector);
  }

  long bufferedBytes() {
    return writer.bufferedBytes();
  }

  /** Ends this chunk by handing the rows that it has taken to a standard one. */
  void moveTo(StandardChunkWriter standard) throws IOException {
    try {
      writer
          .finish()
          .replay(
              type,
              page -> {
                try {
                  standard.append(page);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  PreparedChunk finish() throws IOException {
    EncodedChunk chunk = writer.finish();
    var pages = new PageList();
    for (EncodedPage page : chunk.pages()) {
      pages.add(
          PageFrame.opaquePageHeader(page.body(), page.slotCount()), page.body(), page.firstRow());
    }
    return new PreparedChunk(
        statistics.describe(List.of(Encoding.PLAIN, Encoding.RLE), CompressionCodec.UNCOMPRESSED),
        new PreparedChunk.Head(chunk.head(), chunk.module()),
        pages,
        statistics.columnIndex(),
        pages.offsetIndex());
  }
}
