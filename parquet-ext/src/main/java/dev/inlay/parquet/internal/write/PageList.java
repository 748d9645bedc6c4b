package dev.inlay.parquet.internal.write;

import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.StoredPage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/** A new chunk's finished pages, which can be written once. */
final class PageList implements PreparedChunk.Pages {
  private static final long DICTIONARY = -1;

  private final PageSpool spool;
  private final List<Page> pages = new ArrayList<>();
  private long size;

  private record Page(byte[] header, PageSpool.Body body, long firstRow) {
    int length() {
      return header.length + body.length();
    }
  }

  PageList(PageSpool spool) {
    this.spool = spool;
  }

  void add(byte[] header, byte[] body, long firstRow) throws IOException {
    pages.add(
        firstRow == DICTIONARY ? 0 : pages.size(), new Page(header, spool.add(body), firstRow));
    size += header.length + body.length;
  }

  void addDictionary(byte[] header, byte[] body) throws IOException {
    add(header, body, DICTIONARY);
  }

  void clear() {
    pages.clear();
    size = 0;
  }

  @Override
  public int count() {
    return pages.size();
  }

  @Override
  public byte[] body(int page) throws IOException {
    return pages.get(page).body().bytes();
  }

  /** A page as a reader would find it, but for its offset. */
  StoredPage stored(int page) throws IOException {
    Page held = pages.get(page);
    ByteBuffer bytes = ByteBuffer.allocate(held.length()).put(held.header()).put(body(page)).flip();
    return new StoredPage(PageFrame.parse(bytes.duplicate()), 0, bytes);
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
      sink.write(page.header(), 0, page.header().length);
      page.body().moveTo(sink);
      sink.endPage();
    }
  }
}
