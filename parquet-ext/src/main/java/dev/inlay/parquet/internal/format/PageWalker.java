package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Steps through a chunk's stored pages, checking their CRCs and decoding nothing. */
public final class PageWalker {
  private static final int READ_AHEAD = 1 << 20;
  private static final int USUAL_HEADER = 64;

  private final FileTail.Source source;
  private final Extent chunk;
  private final long dataEnd;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private long position;
  private long valuesLeft;

  /** A page, whose {@code bytes} are its header and its body. */
  public record Page(PageFrame frame, long offset, ByteBuffer bytes) {
    public ByteBuffer header() {
      return bytes.slice(0, frame.headerLength());
    }

    public ByteBuffer body() {
      return bytes.slice(frame.headerLength(), frame.bodyLength());
    }
  }

  /**
   * Goes past the chunk's end while values are missing, as some writers left out a header's size.
   */
  public PageWalker(FileTail.Source source, Extent chunk, long values, long dataEnd)
      throws CorruptDataException {
    this.source = source;
    this.chunk = chunk.within(dataEnd, "the column chunk");
    this.dataEnd = dataEnd;
    this.position = chunk.offset();
    this.valuesLeft = values;
  }

  /** The header of the next page, without moving on. */
  public PageFrame peek() throws IOException {
    long limit = (valuesLeft > 0 ? dataEnd : chunk.end()) - position;
    for (long wanted = USUAL_HEADER; wanted < limit; wanted *= 16) {
      PageFrame frame = PageFrame.parseIfWhole(ahead(wanted));
      if (frame != null) {
        return frame;
      }
    }
    return PageFrame.parse(ahead(limit));
  }

  /** Null after the last page. Bytes after the last value that are not a page are ignored. */
  public @Nullable Page next() throws IOException {
    if (valuesLeft > 0) {
      return read(dataEnd);
    }
    try {
      return position < chunk.end() ? read(chunk.end()) : null;
    } catch (CorruptDataException notAPage) {
      return null;
    }
  }

  /** The next page, which must be there. */
  public Page read(long limit) throws IOException {
    PageFrame frame = peek();
    new Extent(position, frame.length()).within(limit, "a page");
    var page = new Page(frame, position, ahead(frame.length()));
    frame.body(page.body());
    window.position(window.position() + page.bytes().remaining());
    position += frame.length();
    valuesLeft -= frame.isDictionary() ? 0 : frame.valueCount();
    return page;
  }

  private ByteBuffer ahead(long length) throws IOException {
    if (window.remaining() < length) {
      long wanted = Math.max(length, Math.min(READ_AHEAD, chunk.end() - position));
      window = source.read(position, Allocations.check(wanted, "a page"));
    }
    return window.slice(window.position(), (int) length);
  }
}
