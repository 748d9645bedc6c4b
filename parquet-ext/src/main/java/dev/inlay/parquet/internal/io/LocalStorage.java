package dev.inlay.parquet.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * A local file, read through one channel. Interrupting any reader closes that channel for all of
 * them, so the others open it again, provided that the path still leads to the same file.
 */
public final class LocalStorage implements Storage {
  /** The JDK reads into an array through a direct buffer as large as the request, and keeps it. */
  private static final int LARGEST_READ = 1 << 20;

  private final Path path;
  private final VersionWatch watch;
  private final long length;
  private volatile FileChannel channel;
  private @Nullable Storage neighbour;
  private boolean closed;

  public LocalStorage(Path path) throws IOException {
    Interrupts.check();
    this.path = path;
    var attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new IOException(path + (attributes.isDirectory() ? " is a folder" : " is not a file"));
    }
    this.length = attributes.size();
    this.watch = new VersionWatch(path.toString(), new FileVersion.Local(path, length, attributes));
    this.channel = FileChannel.open(path);
  }

  @Override
  public VersionWatch watch() {
    return watch;
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public boolean isSlow() {
    return false;
  }

  @Override
  public boolean prefersRuns() {
    return false;
  }

  @Override
  public boolean fillsDirectBuffers() {
    return true;
  }

  @Override
  public void read(long position, ByteBuffer target) throws IOException {
    long shift = position - target.position();
    int end = target.limit();
    for (int at = target.position(); at < end; ) {
      Interrupts.check();
      FileChannel current = channel;
      target.limit(at + Math.min(end - at, LARGEST_READ)).position(at);
      try {
        if (current.read(target, shift + at) < 0) {
          throw watch.changed();
        }
        at = target.position();
      } catch (ClosedChannelException e) {
        Interrupts.check();
        reopen(current);
      }
    }
    watch.afterRead();
  }

  @Override
  public synchronized Storage openNeighbour() throws IOException {
    if (neighbour == null) {
      neighbour = Neighbours.of(path);
    }
    return neighbour;
  }

  private synchronized void reopen(FileChannel broken) throws IOException {
    if (closed) {
      throw new IOException(path + " is closed");
    }
    if (!channel.equals(broken)) {
      return;
    }
    FileChannel fresh = FileChannel.open(path);
    try {
      watch.requireCurrent();
    } catch (IOException e) {
      fresh.close();
      throw e;
    }
    channel = fresh;
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    try (Storage unused = neighbour) {
      channel.close();
    }
  }
}
