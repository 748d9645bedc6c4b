package dev.inlay.benchmarks.readers;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/**
 * A local file that answers like an object store: each request takes 30 ms. A read that goes on
 * where its stream left off is part of the same request, and costs nothing.
 */
public final class DistantFile implements InputFile {
  private static final int REQUEST_MILLIS = 30;

  private final Path path;
  private final AtomicInteger requests = new AtomicInteger();

  public DistantFile(Path path) {
    this.path = path;
  }

  public int requests() {
    return requests.get();
  }

  @Override
  public long getLength() throws IOException {
    return Files.size(path);
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    var file = new RandomAccessFile(path.toFile(), "r");
    return new DelegatingSeekableInputStream(new Responses(file)) {
      @Override
      public long getPos() throws IOException {
        return file.getFilePointer();
      }

      @Override
      public void seek(long position) throws IOException {
        file.seek(position);
      }
    };
  }

  private final class Responses extends InputStream {
    private final RandomAccessFile file;
    private long leftOff = -1;

    Responses(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (file.getFilePointer() != leftOff) {
        requests.incrementAndGet();
        try {
          Thread.sleep(REQUEST_MILLIS);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException();
        }
      }
      int count = file.read(target, offset, length);
      leftOff = file.getFilePointer();
      return count;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
