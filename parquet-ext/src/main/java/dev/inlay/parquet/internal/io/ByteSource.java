package dev.inlay.parquet.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Positional reads of one file, from any thread. */
@FunctionalInterface
public interface ByteSource {
  /** Fills the rest of {@code target} with the bytes from {@code position} on. */
  void read(long position, ByteBuffer target) throws IOException;
}
