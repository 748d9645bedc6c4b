package dev.inlay.tables.internal.rewrite;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StagedOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A private temporary file that is written in order and read anywhere. It has no name once it is
 * open, so not even a killed process leaves it behind.
 */
public final class ScratchFile implements StagedOutput, InputFile {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Path path;
  private final String name;
  private final FileChannel channel;

  /** {@code name} is what messages about its content call it. */
  public ScratchFile(String name) throws IOException {
    this.name = name;
    path = Files.createTempFile("inlay-", ".scratch");
    channel = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
  }

  @Override
  public void asPrivateAs(Location input) {}

  /** Appends. Closing the stream leaves the file open. */
  @Override
  public OutputStream open() {
    OutputStream unbuffered =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            append(bytes, offset, offset + length);
          }
        };
    return new BufferedOutputStream(unbuffered, BUFFER_BYTES);
  }

  private void append(byte[] bytes, int from, int to) throws IOException {
    try {
      for (int at = from; at < to; ) {
        at += channel.write(ByteBuffer.wrap(bytes, at, Math.min(BUFFER_BYTES, to - at)));
      }
    } catch (IOException e) {
      throw new IOException(
          "cannot use a temporary file in %s (java.io.tmpdir): %s"
              .formatted(path.getParent(), e.getMessage()),
          e);
    }
  }

  @Override
  public @Nullable String commit() {
    return null;
  }

  @Override
  public long getLength() throws IOException {
    return channel.size();
  }

  InputStream read(long from, long to) {
    return new Stretch(from, to);
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    var all = new Stretch(0, getLength());
    return new DelegatingSeekableInputStream(all) {
      @Override
      public long getPos() {
        return all.position;
      }

      @Override
      public void seek(long position) {
        all.position = position;
      }
    };
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  @Override
  public String toString() {
    return name;
  }

  private final class Stretch extends InputStream {
    private final long end;
    long position;

    Stretch(long from, long end) {
      this.position = from;
      this.end = end;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (position >= end) {
        return -1;
      }
      int most = (int) Math.min(Math.min(length, BUFFER_BYTES), end - position);
      int count = channel.read(ByteBuffer.wrap(bytes, offset, most), position);
      position += count;
      return count;
    }
  }
}
