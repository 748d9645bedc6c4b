package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.internal.format.Places;

/** DELTA_BINARY_PACKED, read as a stream so that no count in the page sizes a buffer. */
final class DeltaIntegers implements ValueDecoder {
  private static final int WIDEST_IN_WORD = 56;

  private final PageBytes input;
  private final int valueWidth;
  private int miniblocksPerBlock;
  private int miniblockSize;
  private long left = -1;
  private boolean atFirst = true;
  private long value;
  private long minimumDelta;
  private int widthsAt;
  private int widthsEnd;
  private int miniblockLeft;
  private int bitWidth;
  private long bit;

  DeltaIntegers(PageBytes input, int valueWidth) {
    this.input = input;
    this.valueWidth = valueWidth;
  }

  /** Returns a reader of the lengths that {@code input} starts with, and moves it past them. */
  static DeltaIntegers takeLengths(PageBytes input) throws CorruptDataException {
    var lengths = new DeltaIntegers(input.duplicate(), Integer.BYTES);
    if (input.remaining() > 0) {
      var walker = new DeltaIntegers(input, Integer.BYTES);
      walker.readHeader();
      for (walker.left--; walker.left > 0; walker.left -= walker.miniblockSize) {
        walker.startMiniblock(walker.left);
      }
    }
    return lengths;
  }

  @Override
  public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
    int to = target.addFixed(count);
    byte[] data = target.data();
    for (int done = 0; done < count; ) {
      // A miniblock's first value goes singly, since it may need a header.
      put(data, to + done++ * valueWidth, next());
      int step =
          bitWidth > WIDEST_IN_WORD
              ? 0
              : (int) Math.min(Math.min(miniblockLeft, left), count - done);
      accumulate(data, to + done * valueWidth, step);
      done += step;
    }
    return count;
  }

  /** Adds so many values, all of the current miniblock. */
  private void accumulate(byte[] target, int to, int count) {
    byte[] packed = input.array();
    long total = value;
    long from = bit;
    for (int i = 0; i < count; i++, from += bitWidth) {
      total += minimumDelta + PackedBits.at(packed, from, bitWidth);
      put(target, to + i * valueWidth, total);
    }
    value = total;
    bit = from;
    miniblockLeft -= count;
    left -= count;
  }

  private void put(byte[] target, int to, long number) {
    if (valueWidth == Integer.BYTES) {
      Bytes.putInt(target, to, (int) number);
    } else {
      Bytes.putLong(target, to, number);
    }
  }

  @Override
  public void skip(int count) throws InlayException {
    for (int i = 0; i < count; i++) {
      next();
    }
  }

  long next() throws CorruptDataException {
    if (left < 0) {
      readHeader();
    }
    if (left == 0) {
      throw new CorruptDataException(Places.PAGE, "the page ends before its values do");
    }
    if (atFirst) {
      atFirst = false;
    } else {
      if (miniblockLeft == 0) {
        startMiniblock(left);
      }
      miniblockLeft--;
      value += minimumDelta + unpack();
    }
    left--;
    return value;
  }

  private long unpack() {
    int at = (int) (bit >>> 3);
    int shift = (int) (bit & 7);
    long bits = Bytes.getLong(input.array(), at) >>> shift;
    if (shift + bitWidth > Long.SIZE) {
      bits |= (long) input.array()[at + Long.BYTES] << (Long.SIZE - shift);
    }
    bit += bitWidth;
    return bitWidth == Long.SIZE ? bits : bits & ((1L << bitWidth) - 1);
  }

  private void readHeader() throws CorruptDataException {
    long blockSize = input.readVarint();
    long miniblocks = input.readVarint();
    long count = input.readVarint();
    if (blockSize < 1
        || blockSize > Integer.MAX_VALUE
        || miniblocks < 1
        || miniblocks > blockSize
        || blockSize % (miniblocks * Byte.SIZE) != 0
        || count < 0) {
      throw new CorruptDataException(
          Places.PAGE,
          "%d values cannot be packed in blocks of %d with %d miniblocks"
              .formatted(count, blockSize, miniblocks));
    }
    miniblocksPerBlock = (int) miniblocks;
    miniblockSize = (int) (blockSize / miniblocks);
    left = count;
    value = input.readZigzag();
  }

  private void startMiniblock(long valuesLeft) throws CorruptDataException {
    if (widthsAt == widthsEnd) {
      minimumDelta = input.readZigzag();
      widthsAt = input.advance(miniblocksPerBlock);
      widthsEnd = input.position();
    }
    bitWidth = input.array()[widthsAt++] & 0xff;
    if (bitWidth > Long.SIZE) {
      throw new CorruptDataException(
          Places.PAGE, "deltas are said to be " + bitWidth + " bits wide");
    }
    // Some writers leave out the padding of the last miniblock.
    long used = (Math.min(valuesLeft, miniblockSize) * bitWidth + 7) / Byte.SIZE;
    long padded = (long) miniblockSize * bitWidth / Byte.SIZE;
    bit = input.advance(Math.max(used, Math.min(padded, input.remaining()))) * 8L;
    miniblockLeft = miniblockSize;
  }
}
