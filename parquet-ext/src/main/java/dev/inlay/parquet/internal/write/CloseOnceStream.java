package dev.inlay.parquet.internal.write;

import java.io.IOException;
import org.apache.parquet.io.PositionOutputStream;

/**
 * Closes once, and remembers how far it got. parquet-java's Hadoop wrapper flushes on every close,
 * which a closed stream refuses.
 */
public final class CloseOnceStream extends PositionOutputStream {
  private final PositionOutputStream out;
  private long size;
  private boolean closed;

  public CloseOnceStream(PositionOutputStream out) {
    this.out = out;
  }

  /** The bytes written, once the stream is closed. */
  public long size() {
    return size;
  }

  @Override
  public long getPos() throws IOException {
    return closed ? size : out.getPos();
  }

  @Override
  public void write(int value) throws IOException {
    out.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      try (out) {
        size = out.getPos();
      }
    }
  }
}
