package dev.inlay.pages.chunk;

import com.github.luben.zstd.ZstdException;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.Place;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.PayloadCompression;
import java.nio.ByteBuffer;

/** A payload as a page body stores it, and the size that it expands to. */
record StoredPayload(ByteBuffer content, int size, boolean compressed) {
  private static final Place PLACE = new Place("payload");

  static final int MAX_SIZE = 128 << 20;

  /** No Zstandard frame expands further: a block of 128 KiB takes at least 4 bytes. */
  private static final long MAX_EXPANSION = 32 << 10;

  /** Takes the rest of the input. */
  static StoredPayload read(ByteInput in) throws InlayException {
    int form = in.readByte();
    if (form != PayloadCompression.STORED && form != PayloadCompression.ZSTANDARD) {
      throw new NewerFormatException(PLACE, "payload form " + form);
    }
    boolean compressed = form == PayloadCompression.ZSTANDARD;
    long size = compressed ? in.readVarint() : in.remaining();
    if (size > MAX_SIZE || size > in.remaining() * MAX_EXPANSION) {
      throw new CorruptDataException(
          PLACE,
          "its "
              + in.remaining()
              + " bytes cannot expand to "
              + size
              + "; the limit is "
              + MAX_SIZE);
    }
    return new StoredPayload(in.readSlice(in.remaining()), (int) size, compressed);
  }

  void expandTo(byte[] target, int offset) throws CorruptDataException {
    if (!compressed) {
      content.get(0, target, offset, size);
      return;
    }
    int length = content.remaining();
    byte[] frames = content.hasArray() ? content.array() : new byte[length];
    if (!content.hasArray()) {
      content.get(0, frames);
    }
    try {
      int from = content.hasArray() ? content.arrayOffset() : 0;
      int found = Zstandard.expand(frames, from, length, target, offset, size);
      if (found != size) {
        throw new CorruptDataException(PLACE, "it expands to " + found + " bytes, not " + size);
      }
    } catch (ZstdException e) {
      throw new CorruptDataException(PLACE, "it is not valid Zstandard: " + e.getMessage(), e);
    }
  }
}
