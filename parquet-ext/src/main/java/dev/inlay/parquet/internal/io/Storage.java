package dev.inlay.parquet.internal.io;

import java.io.Closeable;
import java.io.IOException;

/** Where a file's bytes are kept. A failed read is never an {@code InlayException}. */
public interface Storage extends ByteSource, Closeable {
  /** What to call the file in a message. */
  String name();

  long length();

  /** Whether a request costs so much that it pays to merge requests and send them ahead. */
  boolean isSlow();

  /**
   * Whether each jump costs a new buffer or connection, so that runs of pages should come whole.
   */
  boolean prefersRuns();

  /** Whether reading into a direct buffer spares a copy. If not, targets must have an array. */
  boolean fillsDirectBuffers();

  VersionWatch watch();

  /** Opens the original that this file, a sidecar, lies beside. Closing this closes that too. */
  Storage openNeighbour() throws IOException;
}
