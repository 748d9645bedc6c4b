package dev.inlay.parquet.internal.write;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.statistics.ChunkFacts;
import dev.inlay.parquet.internal.statistics.ChunkPage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;

/** Prepares an input's chunks for another file. Their pages are read only as they are written. */
final class ChunkCopier {
  private ChunkCopier() {}

  /**
   * @param keepsBounds false to drop the statistics that had no meaning in the input, since it
   *     declared no column orders, and would gain one in the output
   */
  static PreparedChunk standard(ByteSource source, ChunkFacts facts, boolean keepsBounds) {
    ColumnMetaData metadata = movable(facts);
    var pages = new CopiedPages(source, facts.pages());
    boolean dictionary = !facts.pages().isEmpty() && facts.pages().get(0).frame().isDictionary();
    metadata.setDictionary_page_offsetIsSet(dictionary);
    metadata.setData_page_offset(dictionary ? facts.pages().get(0).length() : 0);
    for (ChunkPage page : facts.pages()) {
      metadata.total_uncompressed_size += page.length() - page.frame().length();
    }
    if (!keepsBounds && metadata.isSetStatistics()) {
      metadata.statistics.unsetMin_value();
      metadata.statistics.unsetMax_value();
      metadata.statistics.unsetIs_min_value_exact();
      metadata.statistics.unsetIs_max_value_exact();
    }
    return new PreparedChunk(
        metadata, null, pages, keepsBounds ? facts.columnIndex() : null, facts.offsetIndex());
  }

  static PreparedChunk embedded(ByteSource source, Chunk stored, ChunkFacts facts)
      throws IOException {
    HeadPage head = HeadPage.parse(stored.headPage().body());
    DecoderModule module = stored.module();
    if (!module.hash().equals(head.decoderHash())) {
      throw new CorruptDataException(
          new Place("head page"), "it and the index name different decoders");
    }
    OffsetIndex offsets = facts.offsetIndex();
    if (offsets != null) {
      offsets.page_locations.forEach(page -> page.offset -= facts.pages().get(0).length());
    }
    return new PreparedChunk(
        movable(facts).setPath_in_schema(stored.column().path()).setData_page_offset(0),
        new PreparedChunk.Head(head, module, 0),
        new CopiedPages(source, facts.pages().subList(1, facts.pages().size())),
        facts.columnIndex(),
        offsets);
  }

  private static ColumnMetaData movable(ChunkFacts facts) {
    ColumnMetaData metadata = facts.metadata().deepCopy();
    metadata.encodings.removeIf(Objects::isNull);
    metadata.unsetIndex_page_offset();
    metadata.unsetBloom_filter_offset();
    metadata.unsetBloom_filter_length();
    return metadata;
  }

  /** Pages that lie back to back, and have been decoded. They are read a piece at a time. */
  private record CopiedPages(ByteSource source, List<ChunkPage> pages)
      implements PreparedChunk.Pages {
    @Override
    public long size() {
      return pages.stream().mapToLong(ChunkPage::length).sum();
    }

    @Override
    public int count() {
      return pages.size();
    }

    @Override
    public byte[] body(int page) throws IOException {
      ChunkPage stored = pages.get(page);
      byte[] body = new byte[stored.frame().bodyLength()];
      source.read(stored.offset() + stored.frame().headerLength(), ByteBuffer.wrap(body));
      return body;
    }

    @Override
    public void writeTo(PreparedChunk.PageSink sink) throws IOException {
      long stored = pages.stream().mapToLong(page -> page.frame().length()).sum();
      byte[] piece = new byte[(int) Math.min(stored, PageSpool.PIECE_BYTES)];
      long pieceStart = 0;
      long pieceEnd = 0;
      for (ChunkPage page : pages) {
        long at = page.offset();
        byte[] header = page.newHeader();
        if (header != null) {
          sink.write(header, 0, header.length);
          at += page.frame().headerLength();
        }
        for (long end = page.offset() + page.frame().length(); at < end; ) {
          if (at >= pieceEnd) {
            pieceStart = at;
            pieceEnd = Math.min(at + piece.length, pages.get(0).offset() + stored);
            source.read(at, ByteBuffer.wrap(piece, 0, (int) (pieceEnd - at)));
          }
          int count = (int) (Math.min(end, pieceEnd) - at);
          sink.write(piece, (int) (at - pieceStart), count);
          at += count;
        }
        sink.endPage();
      }
    }
  }
}
