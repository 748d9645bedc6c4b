package dev.inlay.importers.root;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Keeps one stretch of a record's content at hand, for many small reads that move forward. */
final class ContentWindow {
  private final RecordContent content;
  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private int start;
  private int end;

  ContentWindow(RecordContent content) {
    this.content = content;
  }

  /** A buffer whose remaining bytes are these. It is valid until the next call. */
  ByteBuffer at(int from, int to) throws IOException {
    if (from < start || to > end) {
      start = from;
      end = Math.max(to, content.stretchEnd(from));
      bytes = content.read(start, end);
    }
    return bytes.limit(to - start).position(from - start);
  }
}
