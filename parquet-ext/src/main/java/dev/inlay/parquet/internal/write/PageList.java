package dev.inlay.parquet.internal.write;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/** A chunk's finished pages in memory. */
final class PageList implements PreparedChunk.Pages {
  private static final long DICTIONARY = -1;

  private final List<Page> pages = new ArrayList<>();
  private long size;

  private record Page(byte[] header, byte[] body, long firstRow) {
    int length() {
      return header.length + body.length;
    }
  }

  void add(byte[] header, byte[] body, long firstRow) {
    pages.add(new Page(header, body, firstRow));
    size += header.length + body.length;
  }

  void addDictionary(byte[] header, byte[] body) {
    pages.add(0, new Page(header, body, DICTIONARY));
    size += header.length + body.length;
  }

  @Override
  public long size() {
    return size;
  }

  /** Null if there are no data pages. */
  @Nullable OffsetIndex offsetIndex() {
    List<PageLocation> locations = new ArrayList<>();
    long offset = 0;
    for (Page page : pages) {
      if (page.firstRow() != DICTIONARY) {
        locations.add(new PageLocation(offset, page.length(), page.firstRow()));
      }
      offset += page.length();
    }
    return locations.isEmpty() ? null : new OffsetIndex(locations);
  }

  @Override
  public void writeTo(PreparedChunk.PageSink sink) throws IOException {
    for (Page page : pages) {
      sink.write(ByteBuffer.wrap(page.header()), ByteBuffer.wrap(page.body()));
    }
  }
}
