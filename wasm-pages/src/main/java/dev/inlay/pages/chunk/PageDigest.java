package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A 64-bit checksum of a page's levels, offsets and values. A page can be decoded only once the
 * chunk's head is final, so the writer keeps this in place of the input.
 */
final class PageDigest {
  private final CRC32 low = new CRC32();
  private final CRC32C high = new CRC32C();

  private PageDigest() {}

  static long of(ColumnVector page) {
    var digest = new PageDigest();
    byte[] levels = page.repetitionLevels();
    if (levels != null) {
      digest.add(levels, 0, page.size());
    }
    levels = page.definitionLevels();
    if (levels != null) {
      digest.add(levels, 0, page.size());
    }
    if (page.type().isVariable()) {
      ByteBuffer offsets =
          ByteBuffer.allocate(page.size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      offsets.asIntBuffer().put(page.offsets(), 1, page.size());
      digest.add(offsets.array(), 0, offsets.capacity());
    }
    digest.add(page.data(), page.dataOffset(), page.dataLength());
    return (digest.high.getValue() << Integer.SIZE) | digest.low.getValue();
  }

  private void add(byte[] bytes, int offset, int length) {
    low.update(bytes, offset, length);
    high.update(bytes, offset, length);
  }
}
