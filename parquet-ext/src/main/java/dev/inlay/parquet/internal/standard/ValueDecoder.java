package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.InlayException;

/** The non-null values of one page, in order. */
interface ValueDecoder {
  /**
   * Adds from one to {@code count} values and returns how many. Values of varying length stop early
   * once the target holds {@code byteLimit} bytes.
   */
  int read(SlotBuffer target, int count, int byteLimit) throws InlayException;

  void skip(int count) throws InlayException;

  /** Values of fixed width that can be found without decoding those before them. */
  interface Pickable extends ValueDecoder {
    /** Adds the values at the first {@code count} distances, which ascend, and passes none. */
    void pick(SlotBuffer target, int[] distances, int count) throws InlayException;
  }
}
