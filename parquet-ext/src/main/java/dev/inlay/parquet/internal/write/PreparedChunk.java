package dev.inlay.parquet.internal.write;

import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;

/**
 * A chunk that lacks only its place in the file. The offsets in {@code metadata} and {@code
 * offsetIndex} count from the start of {@code pages}.
 *
 * @param head null for a standard chunk. It stays apart from the other pages, since only the file
 *     knows whether it must hold the module.
 */
record PreparedChunk(
    ColumnMetaData metadata,
    @Nullable Head head,
    Pages pages,
    byte @Nullable [] columnIndex,
    @Nullable OffsetIndex offsetIndex) {

  record Head(HeadPage page, DecoderModule module) {}

  /** The chunk's pages, from memory or from another file. */
  interface Pages {
    long size();

    void writeTo(PageSink sink) throws IOException;
  }

  /** Takes one page at a time, in heap buffers. */
  interface PageSink {
    void write(ByteBuffer header, ByteBuffer body) throws IOException;
  }
}
