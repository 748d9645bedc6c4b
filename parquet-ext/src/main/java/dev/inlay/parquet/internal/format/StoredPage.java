package dev.inlay.parquet.internal.format;

import java.nio.ByteBuffer;

/**
 * A page as the file has it.
 *
 * @param offset where it starts in the file
 * @param bytes its header and its body, valid until the next page is read
 */
public record StoredPage(PageFrame frame, long offset, ByteBuffer bytes) {
  public ByteBuffer body() {
    return bytes.slice(frame.headerLength(), frame.bodyLength());
  }
}
