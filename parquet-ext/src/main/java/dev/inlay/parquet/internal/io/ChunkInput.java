package dev.inlay.parquet.internal.io;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.internal.format.Places;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Reads through one column chunk. Each request also takes a few bytes past what was asked for, so
 * that a page's body and the next page's header come in one.
 */
public final class ChunkInput {
  private final ByteSource source;
  private final long fileLength;
  private final ReadBuffer shared;
  private int aheadBytes;
  private byte[] ahead = {};
  private long aheadStart;
  private int aheadLength;

  public ChunkInput(ByteSource source, long fileLength, ReadBuffer shared, int aheadBytes) {
    this.source = source;
    this.fileLength = fileLength;
    this.shared = shared;
    this.aheadBytes = aheadBytes;
  }

  /**
   * Returns at least {@code length} bytes from {@code position}, and keeps them for the next call.
   *
   * @param limit where reading more than was asked for must stop
   */
  public ByteBuffer peek(long position, int length, long limit) throws IOException {
    requireInFile(position, length);
    int held = held(position);
    if (held < length) {
      int size = length + extra(position + length, limit);
      byte[] target = Buffers.reserve(ahead, size, "a page header");
      if (held > 0) {
        System.arraycopy(ahead, (int) (position - aheadStart), target, 0, held);
      }
      ahead = target;
      aheadStart = position;
      aheadLength = held;
      source.read(position + held, ByteBuffer.wrap(ahead, held, size - held));
      aheadLength = size;
      held = size;
    }
    return ByteBuffer.wrap(ahead).slice((int) (position - aheadStart), held);
  }

  /**
   * Returns exactly {@code length} bytes, valid until this thread's next read of any chunk.
   *
   * @param limit where reading more than was asked for must stop
   */
  public ByteBuffer read(long position, int length, long limit, boolean needsArray)
      throws IOException {
    requireInFile(position, length);
    int held = held(position);
    if (held >= length || length <= aheadBytes) {
      return peek(position, length, limit).limit(length);
    }
    int extra = extra(position + length, limit);
    ByteBuffer target = shared.take((long) length + extra, needsArray);
    if (held > 0) {
      target.put(ahead, (int) (position - aheadStart), held);
    }
    source.read(position + held, target);
    ahead = Buffers.reserve(ahead, extra, "a page header");
    target.get(length, ahead, 0, extra);
    aheadStart = position + length;
    aheadLength = extra;
    return target.slice(0, length);
  }

  /** Changes how much later requests take past what was asked for. */
  public void readAhead(int bytes) {
    aheadBytes = bytes;
  }

  /** How many bytes of the file lie from {@code position} on. */
  public long remaining(long position) {
    return fileLength - position;
  }

  private int held(long position) {
    long skipped = position - aheadStart;
    return skipped < 0 || skipped > aheadLength ? 0 : (int) (aheadLength - skipped);
  }

  private int extra(long from, long limit) {
    return (int) Math.max(0, Math.min(aheadBytes, Math.min(Math.max(0, limit), fileLength) - from));
  }

  private void requireInFile(long position, int length) throws CorruptDataException {
    if (position < 0 || length < 0 || length > fileLength - position) {
      throw new CorruptDataException(
          Places.COLUMN,
          "%d bytes at offset %d do not lie in a file of %d bytes"
              .formatted(length, position, fileLength));
    }
  }
}
