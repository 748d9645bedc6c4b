package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.storage.TableStorage;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** New files that no snapshot refers to. They are deleted in the end, and on an interrupt. */
final class UncommittedFiles implements AutoCloseable {
  private final TableStorage storage;
  private final Set<String> paths = new HashSet<>();
  private final Thread onInterrupt = new Thread(this::abandon);
  private boolean abandoned;

  UncommittedFiles(TableStorage storage) {
    this.storage = storage;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  synchronized void add(String path) {
    paths.add(path);
  }

  /** Hands files over to a commit. Fails once an interrupt may have taken any. */
  synchronized void release(List<String> committing) {
    if (abandoned) {
      throw new IllegalStateException("interrupted");
    }
    committing.forEach(paths::remove);
  }

  private synchronized void abandon() {
    abandoned = true;
    discardAll();
  }

  synchronized void discardAll() {
    for (String path : paths) {
      try {
        storage.locate(path).delete();
      } catch (IOException ignored) {
        // It does the table no harm, and goes with its other orphan files.
      }
    }
    paths.clear();
  }

  @Override
  public void close() {
    discardAll();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException ignored) {
      // The JVM is already shutting down.
    }
  }
}
