package dev.inlay.pages.chunk;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.internal.ByteInput;
import java.nio.ByteBuffer;

/**
 * The compressed sections of a data page's payload: what they take, and what they expand to. It
 * walks their frames (RFC 8878) itself, since the zstd-jni that Spark brings has no call for that.
 */
public record PayloadSize(long compressed, long expanded) {
  private static final long MAGIC = 0xfd2fb528L;
  private static final int SINGLE_SEGMENT = 0x20;
  private static final int HAS_CHECKSUM = 0x04;
  private static final int RUN_BLOCK = 1;

  /** Takes the body of a page that has been decoded. */
  public static PayloadSize of(byte[] body) throws InlayException {
    var in = new ByteInput(ByteBuffer.wrap(body), PageEnvelope.PLACE);
    PageEnvelope.read(in);
    StoredPayload payload = StoredPayload.read(in);
    return payload.compressed() ? ofFrames(payload.content()) : new PayloadSize(0, 0);
  }

  /** Stops at a kind of frame that Inlay does not write. */
  static PayloadSize ofFrames(ByteBuffer frames) throws CorruptDataException {
    var in = new ByteInput(frames, PageEnvelope.PLACE);
    long compressed = 0;
    long expanded = 0;
    for (int start = 0; in.remaining() > 0 && read(in, 4) == MAGIC; start = in.position()) {
      // The frames of sections that were left alone do not state their size.
      long content = skipFrame(in);
      compressed += content > 0 ? in.position() - start : 0;
      expanded += content;
    }
    return new PayloadSize(compressed, expanded);
  }

  /** Passes all that follows the magic number. Returns the stated size of the content, or 0. */
  private static long skipFrame(ByteInput in) throws CorruptDataException {
    int descriptor = in.readByte();
    int windowBytes = (descriptor & SINGLE_SEGMENT) == 0 ? 1 : 0;
    int dictionaryBytes = (1 << (descriptor & 3)) / 2;
    int sizeBytes = descriptor >> 6 == 0 ? 1 - windowBytes : 1 << (descriptor >> 6);
    in.readSlice((long) windowBytes + dictionaryBytes);
    long content = read(in, sizeBytes) + (sizeBytes == 2 ? 256 : 0);
    long block;
    do {
      block = read(in, 3);
      in.readSlice(((block >> 1) & 3) == RUN_BLOCK ? 1 : block >> 3);
    } while ((block & 1) == 0);
    in.readSlice((descriptor & HAS_CHECKSUM) == 0 ? 0 : 4);
    return content;
  }

  /** A little-endian number. */
  private static long read(ByteInput in, int bytes) throws CorruptDataException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) in.readByte() << (8 * i);
    }
    return value;
  }
}
