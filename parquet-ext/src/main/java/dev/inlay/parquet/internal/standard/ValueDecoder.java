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
}
