package dev.inlay.pages.encoding;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.Goal;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.List;

/**
 * A way to store a column: an encoder in Java, and the WebAssembly module that undoes it. Register
 * one through {@link java.util.ServiceLoader}. Many threads use one instance at once.
 */
public interface Encoding {
  /** 1 to 64 of {@code a-z}, {@code 0-9} and {@code -}. */
  String name();

  /** Whether it can store any values of this type, however badly. */
  boolean supports(ColumnType type);

  DecoderModule module();

  /**
   * Starts one chunk. The same pages must always give the same bytes.
   *
   * @param samplePages the chunk's first pages, to train on; each is then given to the encoder
   */
  ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages);

  /** What the writer calls. Override it if the encoding can trade time for bytes. */
  default ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages, Goal goal) {
    return newEncoder(type, samplePages);
  }

  /** A quick look at a chunk's first pages. If false, automatic selection spares the trial. */
  default boolean isPromising(ColumnType type, List<ColumnVector> samplePages) {
    return true;
  }
}
