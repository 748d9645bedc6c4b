package dev.inlay.parquet.scan;

import dev.inlay.parquet.testing.MemoryFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A file in memory that records its requests, and can make them slow or make them fail. */
final class WatchedFile implements InputFile {
  record Request(long offset, long length, Thread thread) {
    boolean touches(long start, long size) {
      return offset < start + size && start < offset + length;
    }
  }

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final AtomicInteger openStreams = new AtomicInteger();
  volatile IOException failure;
  volatile int delayMillis;
  private final byte[] bytes;

  WatchedFile(MemoryFile file, int delayMillis) {
    this.bytes = file.bytes();
    this.delayMillis = delayMillis;
  }

  @Override
  public long getLength() {
    return bytes.length;
  }

  @Override
  public SeekableInputStream newStream() {
    openStreams.incrementAndGet();
    var stream = new Stream();
    return new DelegatingSeekableInputStream(stream) {
      @Override
      public long getPos() {
        return stream.position;
      }

      @Override
      public void seek(long position) {
        stream.position = (int) position;
      }
    };
  }

  private final class Stream extends InputStream {
    private int position;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int at, int wanted) throws IOException {
      requests.add(new Request(position, wanted, Thread.currentThread()));
      if (failure != null) {
        throw failure;
      }
      try {
        if (delayMillis > 0) {
          Thread.sleep(delayMillis);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
      int count = Math.min(wanted, bytes.length - position);
      System.arraycopy(bytes, position, target, at, count);
      position += count;
      return count == 0 && wanted > 0 ? -1 : count;
    }

    @Override
    public void close() {
      openStreams.decrementAndGet();
    }
  }
}
