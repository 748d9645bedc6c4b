package dev.inlay.parquet.internal.write;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.PageWalker;
import dev.inlay.parquet.internal.format.StoredChunks;
import dev.inlay.parquet.internal.format.StoredChunks.Stored;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/** Prepares an input's chunks for another file. Their pages are read only as they are written. */
final class ChunkCopier {
  private final StoredChunks input;

  ChunkCopier(StoredChunks input) {
    this.input = input;
  }

  /**
   * @param keepsBounds false to drop the statistics that had no meaning in the input, since it
   *     declared no column orders, and would gain one in the output
   */
  PreparedChunk standard(Stored stored, boolean keepsBounds) throws IOException {
    Extent pages = Chunks.pages(stored.chunk());
    ColumnMetaData metadata = movable(stored);
    if (metadata.dictionary_page_offset <= 0 || metadata.dictionary_page_offset != pages.offset()) {
      metadata.unsetDictionary_page_offset();
    }
    metadata.setData_page_offset(
        metadata.data_page_offset == 0
            ? pages.length()
            : metadata.data_page_offset - pages.offset());
    if (!keepsBounds && metadata.isSetStatistics()) {
      metadata.statistics.unsetMin_value();
      metadata.statistics.unsetMax_value();
      metadata.statistics.unsetIs_min_value_exact();
      metadata.statistics.unsetIs_max_value_exact();
    }
    byte[] columnIndex = keepsBounds ? input.columnIndex(stored) : null;
    return new PreparedChunk(
        metadata, null, new CopiedPages(stored, pages), columnIndex, offsetIndex(stored, pages));
  }

  PreparedChunk embedded(Stored stored, List<String> path) throws IOException {
    Extent whole = Chunks.pages(stored.chunk());
    PageWalker.Page headPage = input.headPage(whole);
    HeadPage head = HeadPage.parse(headPage.body());
    DecoderModule module =
        input.module(
            Objects.requireNonNull(input.index()), Objects.requireNonNull(stored.entry()).module());
    if (!module.hash().equals(head.decoderHash())) {
      throw new CorruptDataException("the head page and the index name different decoders");
    }
    long headLength = headPage.frame().length();
    var pages = new Extent(whole.offset() + headLength, whole.length() - headLength);
    return new PreparedChunk(
        movable(stored).setPath_in_schema(path).setData_page_offset(0),
        new PreparedChunk.Head(head, module),
        new CopiedPages(stored, pages),
        input.columnIndex(stored),
        offsetIndex(stored, pages));
  }

  private static ColumnMetaData movable(Stored stored) {
    ColumnMetaData metadata = stored.chunk().meta_data.deepCopy();
    metadata.encodings.removeIf(Objects::isNull);
    metadata.unsetIndex_page_offset();
    metadata.unsetBloom_filter_offset();
    metadata.unsetBloom_filter_length();
    return metadata;
  }

  private @Nullable OffsetIndex offsetIndex(Stored stored, Extent pages) throws IOException {
    OffsetIndex index = input.offsetIndex(stored);
    if (index != null) {
      for (PageLocation page : index.page_locations) {
        page.offset -= pages.offset();
      }
    }
    return index;
  }

  private final class CopiedPages implements PreparedChunk.Pages {
    private final Stored stored;
    private final Extent extent;

    CopiedPages(Stored stored, Extent extent) {
      this.stored = stored;
      this.extent = extent;
    }

    @Override
    public long size() {
      return extent.length();
    }

    @Override
    public void writeTo(PreparedChunk.PageSink sink) throws IOException {
      PageWalker pages = input.pages(extent, stored.chunk().meta_data.num_values);
      IndexedChunk entry = stored.entry();
      for (PageWalker.Page page = pages.next(); page != null; page = pages.next()) {
        if (entry != null) {
          entry.checkPage(page.offset() - extent.offset(), page.bytes());
        }
        sink.write(page.header(), page.body());
      }
    }
  }
}
