package dev.inlay.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** Tells a reader that went away from other write failures, such as a full disk. */
final class StandardOutput extends OutputStream {
  /** Nobody reads standard output any more. */
  static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final OutputStream target;
  private boolean pipeClosed;

  StandardOutput(OutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      target.write(bytes, offset, length);
    } catch (IOException failure) {
      pipeClosed = pipeClosed || isBrokenPipe(failure);
      throw pipeClosed
          ? new ClosedPipeException()
          : new IOException("standard output: " + failure.getMessage(), failure);
    }
  }

  /** Java reports EPIPE only as a translated message, so provoke one and compare the two. */
  private static boolean isBrokenPipe(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException brokenPipe) {
      return Objects.equals(brokenPipe.getMessage(), failure.getMessage());
    }
  }
}
