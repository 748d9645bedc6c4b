package dev.inlay.pages.encoding;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.EncodingTree;
import org.jspecify.annotations.Nullable;

/** Encodes the pages of one chunk in order, and then its head. */
public interface ChunkEncoder {
  /** Encodes levels and values. The vector is valid only during the call. */
  Payload encodePage(ColumnVector page);

  /** What the pages share, such as a dictionary that grew as they came. Called once, last. */
  Payload finishHead();

  /**
   * Called after {@link #finishHead}. An encoder that is likely to do much better, from what this
   * one has learned, or null. It gets the same pages, and its chunk is kept if it is a tenth
   * smaller.
   */
  default @Nullable ChunkEncoder secondPass() {
    return null;
  }

  /** How the chunk was encoded, for display; null to show just the encoding's name. */
  default @Nullable EncodingTree tree() {
    return null;
  }

  /** Roughly what decoding a slot of the pages so far takes. Automatic selection weighs it. */
  default double decodeNanosPerValue() {
    return 10;
  }
}
