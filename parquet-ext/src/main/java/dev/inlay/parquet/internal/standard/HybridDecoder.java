package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.internal.format.Places;
import java.util.Arrays;

/** Parquet's mix of runs and bit-packed groups, which holds levels, codes and booleans. */
final class HybridDecoder {
  private final PageBytes input;
  private final byte[] data;
  private final int bitWidth;
  private long left;
  private boolean packed;
  private int runValue;
  private long bit;

  HybridDecoder(PageBytes input, int bitWidth) throws CorruptDataException {
    if (bitWidth > Integer.SIZE) {
      throw new CorruptDataException(
          Places.PAGE, "values are said to be " + bitWidth + " bits wide");
    }
    this.input = input;
    this.data = input.array();
    this.bitWidth = bitWidth;
    this.left = bitWidth == 0 ? Long.MAX_VALUE : 0;
  }

  /** Reads bytes that are bit-packed throughout, with no run headers. */
  static HybridDecoder packed(PageBytes input, int bitWidth) throws CorruptDataException {
    var decoder = new HybridDecoder(input, bitWidth);
    decoder.startPacked(input.remaining());
    return decoder;
  }

  /** Reads the deprecated BIT_PACKED levels, whose bits run from the top of each byte. */
  static HybridDecoder packedFromTop(PageBytes input, int bitWidth) throws CorruptDataException {
    byte[] bytes = input.array();
    int start = input.position();
    byte[] turned = new byte[input.remaining() + PageBytes.SLACK];
    for (long bit = 0; bit < input.remaining() * 8L / bitWidth * bitWidth; bit++) {
      int set = (bytes[start + (int) (bit >>> 3)] >> (7 - (int) (bit & 7))) & 1;
      long to = bit + bitWidth - 1 - 2 * (bit % bitWidth);
      turned[(int) (to >>> 3)] |= (byte) (set << (int) (to & 7));
    }
    return packed(new PageBytes(turned, 0, input.remaining()), bitWidth);
  }

  /** Reads values of one byte each, none above {@code max}, and counts those that equal it. */
  int readBytes(byte[] target, int at, int count, int max) throws CorruptDataException {
    for (int to = at, end = at + count; to < end; ) {
      int step = take(end - to);
      if (packed) {
        PackedBits.toBytes(data, bit, bitWidth, target, to, step);
        bit += (long) step * bitWidth;
      } else {
        requireAtMost(runValue, max, "level");
        Arrays.fill(target, to, to + step, (byte) runValue);
      }
      to += step;
    }
    if (max < (1L << bitWidth) - 1 && Bytes.anyAbove(target, at, at + count, max)) {
      throw new CorruptDataException(Places.PAGE, "a level is above the column's maximum, " + max);
    }
    return Bytes.count(target, at, at + count, max);
  }

  /** Reads dictionary codes, none above {@code max}, as little-endian integers. */
  void readCodes(CodeUnpacker unpacker, byte[] target, int at, int count, int max)
      throws CorruptDataException {
    for (int done = 0; done < count; ) {
      int step = take(count - done);
      int to = at + done * Integer.BYTES;
      if (packed) {
        if (!PackedBits.toCodes(unpacker, data, bit, bitWidth, target, to, step, max)) {
          throw new CorruptDataException(
              Places.PAGE, "a dictionary code is above the maximum, " + max);
        }
        bit += (long) step * bitWidth;
      } else {
        requireAtMost(runValue, max, "dictionary code");
        fill(target, to, step, runValue);
      }
      done += step;
    }
  }

  private static void fill(byte[] target, int at, int count, int value) {
    for (int i = 0; i < count / 2; i++) {
      Bytes.putLong(target, at + i * Long.BYTES, value * 0x100000001L);
    }
    Bytes.putInt(target, at + (count - 1) * Integer.BYTES, value);
  }

  /**
   * Like {@link #readCodes}, for the codes at ascending distances from here. This decoder stays
   * where it is.
   */
  void pickCodes(int[] distances, byte[] target, int at, int count, int max)
      throws CorruptDataException {
    var ahead = new HybridDecoder(input.duplicate(), bitWidth);
    ahead.left = left;
    ahead.packed = packed;
    ahead.runValue = runValue;
    ahead.bit = bit;
    int passed = 0;
    for (int i = 0; i < count; ) {
      int step = ahead.take(distances[count - 1] + 1 - passed);
      long origin = ahead.bit - (long) passed * bitWidth;
      for (passed += step; i < count && distances[i] < passed; i++) {
        int code =
            ahead.packed
                ? (int) PackedBits.at(data, origin + (long) distances[i] * bitWidth, bitWidth)
                : ahead.runValue;
        requireAtMost(code, max, "dictionary code");
        Bytes.putInt(target, at + i * Integer.BYTES, code);
      }
      ahead.bit += (long) step * bitWidth;
    }
  }

  /** Passes the next {@code count} values if they are one run of {@code value}, and says so. */
  boolean skipRun(int value, int count) throws CorruptDataException {
    take(0);
    boolean covers = !packed && runValue == value && left >= count;
    left -= covers ? count : 0;
    return covers;
  }

  void skip(int count) throws CorruptDataException {
    for (int done = 0; done < count; ) {
      int step = take(count - done);
      bit += (long) step * bitWidth;
      done += step;
    }
  }

  /** Takes up to {@code wanted} values off the current run, or off the next one. */
  private int take(int wanted) throws CorruptDataException {
    while (left == 0) {
      long header = input.readVarint();
      if ((header >>> 33) != 0) {
        throw new CorruptDataException(Places.PAGE, "a run is longer than any page");
      }
      if ((header & 1) == 1) {
        // Some writers leave out the padding of the last group.
        startPacked((int) Math.min((header >>> 1) * bitWidth, input.remaining()));
      } else {
        packed = false;
        left = header >>> 1;
        runValue = 0;
        for (int shift = 0; shift < bitWidth; shift += Byte.SIZE) {
          runValue |= input.readByte() << shift;
        }
      }
    }
    int step = (int) Math.min(left, wanted);
    left -= step;
    return step;
  }

  private void startPacked(int bytes) throws CorruptDataException {
    packed = true;
    bit = input.advance(bytes) * 8L;
    left = bytes * 8L / bitWidth;
  }

  private static void requireAtMost(int value, int max, String what) throws CorruptDataException {
    if (value < 0 || value > max) {
      throw new CorruptDataException(
          Places.PAGE,
          "%s %d is above the maximum, %d".formatted(what, Integer.toUnsignedLong(value), max));
    }
  }
}
