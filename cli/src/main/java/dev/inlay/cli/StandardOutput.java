package dev.inlay.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Remembers a failed write, and tells a reader that went away from a disk that is full. */
final class StandardOutput extends OutputStream {
  private final OutputStream target;
  private volatile @Nullable IOException failure;

  StandardOutput(OutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (failure == null) {
      try {
        target.write(bytes, offset, length);
      } catch (IOException failed) {
        failure = failed;
      }
    }
    flush();
  }

  @Override
  public void flush() throws IOException {
    IOException failed = failure;
    if (failed != null) {
      throw new IOException("standard output: " + failed.getMessage(), failed);
    }
  }

  /** Java reports EPIPE only as a translated message, so provoke one and compare the two. */
  boolean pipeClosed() {
    IOException failed = failure;
    if (failed == null) {
      return false;
    }
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException brokenPipe) {
      return Objects.equals(brokenPipe.getMessage(), failed.getMessage());
    }
  }
}
