package dev.inlay.parquet.internal.io;

import dev.inlay.parquet.RemoteFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Any {@link InputFile}, with a judgement of how long its requests take. */
public final class StreamStorage implements Storage {
  /** A request is slow if it takes this long, plus a nanosecond a byte. */
  private static final long SLOW_NANOS = 3_000_000;

  /** The first request also pays for loading the file system's classes. */
  private static final long SLOW_FIRST_NANOS = 10_000_000;

  /** The latest requests must all be slow, so that one pause of the thread changes nothing. */
  private static final int REQUESTS_JUDGED = 3;

  private final InputFile file;
  private final long length;
  private final VersionWatch watch;
  private final StreamPool streams;
  private volatile @Nullable Storage neighbour;
  private long requests;
  private long slowInARow;
  private volatile boolean slow;

  public StreamStorage(InputFile file) throws IOException {
    this.file = file;
    FileVersion version = FileVersion.of(file);
    this.length = version instanceof FileVersion.Local local ? local.length() : file.getLength();
    this.watch = new VersionWatch(FileNames.of(file), version);
    this.streams = new StreamPool(file, length, watch);
  }

  @Override
  public String name() {
    return FileNames.of(file);
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public boolean isSlow() {
    return slow || file instanceof RemoteFile || (neighbour != null && neighbour.isSlow());
  }

  /** Requests to slow storage are planned ahead instead. */
  @Override
  public boolean prefersRuns() {
    return !isSlow();
  }

  @Override
  public boolean fillsDirectBuffers() {
    return false;
  }

  @Override
  public void read(long position, ByteBuffer target) throws IOException {
    Interrupts.check();
    SeekableInputStream stream = streams.take(isSlow());
    int from = target.arrayOffset() + target.position();
    int count = target.remaining();
    long start = System.nanoTime();
    boolean seeks;
    try {
      seeks = stream.getPos() != position;
      if (seeks) {
        stream.seek(position);
      }
      stream.readFully(target.array(), from, count);
    } catch (IOException e) {
      streams.discard(stream);
      Interrupts.check();
      throw watch.explain(e);
    } catch (RuntimeException | Error e) {
      streams.discard(stream);
      Interrupts.check();
      throw e;
    }
    target.position(target.limit());
    // A stream that reads on where it left off may not have sent a request at all.
    if (seeks) {
      judge(System.nanoTime() - start - count);
    }
    streams.keep(stream);
    if (position + count == length) {
      streams.noteEnd(target.array(), from, from + count, isSlow() && position > 0);
    }
    watch.afterRead();
  }

  /** Hands over a stream of the version being read, for the caller to close. */
  public SeekableInputStream detachStream() throws IOException {
    SeekableInputStream stream = streams.take(isSlow());
    streams.forget();
    return stream;
  }

  @Override
  public VersionWatch watch() {
    return watch;
  }

  @Override
  public synchronized Storage openNeighbour() throws IOException {
    if (neighbour == null) {
      neighbour = Neighbours.of(file);
    }
    return neighbour;
  }

  private synchronized void judge(long latency) {
    slowInARow = latency >= (requests++ == 0 ? SLOW_FIRST_NANOS : SLOW_NANOS) ? slowInARow + 1 : 0;
    slow = slowInARow >= Math.min(requests, REQUESTS_JUDGED);
  }

  @Override
  public void close() throws IOException {
    try (Storage unused = neighbour) {
      streams.close();
    }
  }
}
