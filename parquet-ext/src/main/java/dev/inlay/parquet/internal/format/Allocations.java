package dev.inlay.parquet.internal.format;

import dev.inlay.pages.InlayException;

/** Refuses sizes from a file that would exhaust the heap. */
public final class Allocations {
  /** The most that is ever held in one piece: a page, a footer or an index. */
  public static final int LIMIT = 1000 << 20;

  private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / 4;

  private Allocations() {}

  /** Returns the size if a buffer of it is safe to allocate. */
  public static int check(long size, String what) throws InlayException {
    if (size < 0 || size > LIMIT) {
      throw new InlayException(
          what + " takes " + size + " bytes, past the limit of " + (LIMIT >> 20) + " MB");
    }
    if (size > HEAP_SHARE) {
      throw new InlayException(
          what + " takes " + size + " bytes, over a quarter of the Java heap; raise -Xmx");
    }
    return (int) size;
  }
}
