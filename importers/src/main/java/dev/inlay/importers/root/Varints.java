package dev.inlay.importers.root;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Builds the decoder's heads and directories. */
final class Varints {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Varints add(int value) {
    int rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
    return this;
  }

  /** Adds bytes as they are. */
  Varints add(ByteBuffer bytes) {
    out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    return this;
  }

  int size() {
    return out.size();
  }

  byte[] toArray() {
    return out.toByteArray();
  }
}
