package dev.inlay.pages.chunk;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.WorkTab;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/** A stretch of a decoder's memory that the host owns, followed by the ABI's slack. */
final class HostBuffer {
  private static final int SLACK = 64;

  /** A buffer this large, or one that had to grow, gets some extra for later pages. */
  private static final int LARGE_BYTES = 1 << 20;

  private final DecoderInstance instance;
  private final WorkTab tab;
  private int address;
  private int allocated;
  private int size;
  private int following;

  HostBuffer(DecoderInstance instance, WorkTab tab) {
    this.tab = tab;
    this.instance = instance;
  }

  int address() {
    return address;
  }

  int size() {
    return size;
  }

  /** A view for bulk copies, until the next call or allocation. */
  IntBuffer integers() {
    return ByteBuffer.wrap(instance.memory(), address, size)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer();
  }

  /** Says how many bytes are likely to be set aside right after this buffer grows. */
  void precede(int bytes) {
    following = bytes;
  }

  /** Sets the size. The content is lost if it has to move. */
  void resize(int newSize) throws DecoderException {
    if (newSize + SLACK > allocated) {
      int headroom = newSize >= LARGE_BYTES ? newSize / 16 : allocated > SLACK ? newSize / 8 : 0;
      release();
      int length = (newSize + headroom + SLACK + 7) & ~7;
      address = instance.allocate(length, following, tab);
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
