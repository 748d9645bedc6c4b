package dev.inlay.parquet.internal.io;

import dev.inlay.pages.Place;
import dev.inlay.parquet.FileChangedException;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes sure that the bytes read of a file are all of one version. Thread-safe. */
public final class VersionWatch {
  /** A local file is asked after a read, but no more often than this, which costs about 1%. */
  private static final long PAUSE_NANOS = 250_000;

  private final Place name;
  private final @Nullable FileVersion version;
  private final AtomicLong reads = new AtomicLong();

  /** One read alone is of one version. */
  private volatile long readsChecked = 1;

  private volatile long checkedAt = System.nanoTime();
  private volatile boolean rewritten;

  VersionWatch(String name, @Nullable FileVersion version) {
    this.name = new Place(name);
    this.version = version;
  }

  boolean canTell() {
    return version != null;
  }

  /**
   * A value that stands for this version of a local file. Null if it was last written before the
   * other file was, or if either is not local.
   */
  public @Nullable Object localVersionUnlessOlderThan(VersionWatch other) {
    if (version instanceof FileVersion.Local own
        && other.version instanceof FileVersion.Local its) {
      FileTime written = own.opened().lastModifiedTime();
      if (written.compareTo(its.opened().lastModifiedTime()) >= 0) {
        return Arrays.asList(own.path().toAbsolutePath(), own.opened().fileKey(), written);
      }
    }
    return null;
  }

  void afterRead() throws IOException {
    reads.incrementAndGet();
    if (rewritten
        || (version != null && version.isLocal() && System.nanoTime() - checkedAt > PAUSE_NANOS)) {
      requireUnchanged();
    }
  }

  /** Throws unless all reads so far were of the version opened. No read is complete before this. */
  public void requireUnchanged() throws IOException {
    long done = reads.get();
    if (rewritten || done > readsChecked) {
      boolean unused = isCurrent();
      readsChecked = done;
    }
  }

  /** Whether the name still leads to the version that was opened. Throws if that one is lost. */
  boolean isCurrent() throws IOException {
    FileVersion.Change change =
        version == null || rewritten ? FileVersion.Change.NONE : version.change();
    checkedAt = System.nanoTime();
    if (change == FileVersion.Change.REWRITTEN) {
      rewritten = true;
    }
    if (rewritten) {
      throw changed();
    }
    return change == FileVersion.Change.NONE;
  }

  /** For a reader that may open the file again by its name, as Hadoop's vectored reads do. */
  public void requireCurrent() throws IOException {
    if (!isCurrent()) {
      throw changed();
    }
  }

  /** What to throw for a failure: a change of the file if there was one, or else the failure. */
  public IOException explain(IOException failure) {
    try {
      boolean unused = isCurrent();
      return failure;
    } catch (FileChangedException e) {
      return e;
    } catch (IOException e) {
      failure.addSuppressed(e);
      return failure;
    }
  }

  FileChangedException changed() {
    return new FileChangedException(name);
  }
}
