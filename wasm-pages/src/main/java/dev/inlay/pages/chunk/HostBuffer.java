package dev.inlay.pages.chunk;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.internal.DecoderInstance;

/** A stretch of a decoder's memory that the host owns, followed by the ABI's slack. */
final class HostBuffer {
  private static final int SLACK = 64;

  /** Pages of a chunk differ a little in size; this much extra saves moving for most of them. */
  private static final int MAX_HEADROOM = 64 << 10;

  private final DecoderInstance instance;
  private int address;
  private int allocated;
  private int size;

  HostBuffer(DecoderInstance instance) {
    this.instance = instance;
  }

  int address() {
    return address;
  }

  int size() {
    return size;
  }

  /** Sets the size. The content is lost if it has to move. */
  void resize(int newSize) throws DecoderException {
    if (newSize + SLACK > allocated) {
      release();
      int length = (newSize + Math.min(newSize / 8, MAX_HEADROOM) + SLACK + 7) & ~7;
      address = instance.allocate(length);
      allocated = length;
    }
    size = newSize;
  }

  /** Makes the size at least {@code least}, and as large as the space already held allows. */
  void reserve(int least) throws DecoderException {
    resize(least);
    size = allocated - SLACK;
  }

  void release() {
    if (allocated > 0) {
      instance.free(address, allocated);
    }
    allocated = 0;
    size = 0;
  }
}
