package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkWriter;
import dev.inlay.pages.chunk.EncodedChunk;
import dev.inlay.pages.chunk.EncodedPage;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.statistics.StatisticsBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;

/** Encodes one embedded chunk, and gives it Parquet's page headers, statistics and page index. */
final class EmbeddedChunkWriter {
  private final ColumnType type;
  private final StatisticsBuilder statistics;
  private final PageList pages;
  private final ChunkWriter writer;

  EmbeddedChunkWriter(ColumnPlan plan, ChunkOptions options, PageSpool spool) {
    StatisticsBuilder gathered = plan.newStatistics();
    type = plan.column().type();
    statistics = gathered;
    pages = new PageList(spool);
    writer =
        new ChunkWriter(
            type,
            options,
            page -> {
              gathered.add(page);
              gathered.endPage();
            },
            new SpooledPages(pages));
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
    return new PreparedChunk(
        statistics.describe(List.of(Encoding.PLAIN, Encoding.RLE), CompressionCodec.UNCOMPRESSED),
        new PreparedChunk.Head(chunk.head(), chunk.module(), chunk.decodeNanos()),
        pages,
        statistics.columnIndex(),
        pages.offsetIndex());
  }

  /** Keeps the counts of each page, and its body in the chunk's page list. */
  private static final class SpooledPages extends AbstractList<EncodedPage> {
    private final PageList bodies;
    private final List<EncodedPage> counts = new ArrayList<>();

    SpooledPages(PageList bodies) {
      this.bodies = bodies;
    }

    @Override
    public boolean add(EncodedPage page) {
      try {
        byte[] body = page.body();
        bodies.add(PageFrame.opaquePageHeader(body, page.slotCount()), body, page.firstRow());
        return counts.add(page.withBody(new byte[0]));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public EncodedPage get(int page) {
      try {
        return counts.get(page).withBody(bodies.body(page));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void clear() {
      bodies.clear();
      counts.clear();
    }

    @Override
    public int size() {
      return counts.size();
    }
  }
}
