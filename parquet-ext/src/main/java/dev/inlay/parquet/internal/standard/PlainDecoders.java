package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.internal.format.Places;

/** The encodings that store values as they are: PLAIN, BYTE_STREAM_SPLIT and RLE booleans. */
final class PlainDecoders {
  private PlainDecoders() {}

  static ValueDecoder plain(PageBytes input, ColumnType type, int slots)
      throws CorruptDataException {
    if (type.physical() == PhysicalType.BOOLEAN) {
      return new Booleans(HybridDecoder.packed(input, 1));
    }
    return type.isVariable() ? new Variable(input, slots) : new Fixed(input, type.width());
  }

  record Fixed(PageBytes input, int width) implements ValueDecoder.Pickable {
    @Override
    public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
      int from = input.advance((long) count * width);
      int to = target.addFixed(count);
      System.arraycopy(input.array(), from, target.data(), to, count * width);
      return count;
    }

    @Override
    public void skip(int count) throws InlayException {
      input.advance((long) count * width);
    }

    @Override
    public void pick(SlotBuffer target, int[] distances, int count) throws InlayException {
      int from = input.duplicate().advance((distances[count - 1] + 1L) * width);
      int to = target.addFixed(count);
      Bytes.gather(input.array(), from, distances, count, width, target.data(), to);
    }
  }

  static final class Variable implements ValueDecoder {
    private static final int LEAST_ROOM = 4 << 10;

    /** What a slot takes of the page, on average and rounded up. */
    private final long slotBytes;

    private final PageBytes input;

    /** Follows the lengths of the values last read. */
    private int stride = 2 * Long.BYTES;

    Variable(PageBytes input, int slots) {
      this.slotBytes = input.remaining() / Math.max(1, slots) + 1L;
      this.input = input;
    }

    @Override
    public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
      // The first value may be of any size. It goes alone if the rest might not fit.
      int length = input.duplicate().readInt();
      long likely = Math.max(LEAST_ROOM, slotBytes * count);
      int room =
          (int) Math.min(likely, Math.min(input.remaining(), byteLimit - target.dataLength()));
      if (length < 0 || length > room - Integer.BYTES) {
        input.advance(Integer.BYTES);
        target.add(input.array(), input.advance(length), length);
        return 1;
      }
      int most = Math.min(count, room / Integer.BYTES);
      int first = target.reserveStrings(most, room);
      int[] offsets = target.offsets();
      int from = input.position();
      int done = copy(input.array(), from, from + room, target.data(), offsets, first, most);
      int bytes = offsets[first + done] - offsets[first];
      input.advance(bytes + (long) done * Integer.BYTES);
      stride = StringCopies.stride(bytes, done, Integer.MAX_VALUE);
      target.addedStrings(done);
      return done;
    }

    /** Copies values while they end before {@code end}, and returns how many did. */
    private int copy(
        byte[] page, int start, int end, byte[] target, int[] offsets, int first, int most) {
      int from = start;
      int to = offsets[first];
      int copied = stride;
      for (int i = 0; i < most; i++) {
        int length = Bytes.getInt(page, from);
        from += Integer.BYTES;
        if (length < 0 || length > end - from) {
          return i;
        }
        StringCopies.copy(page, from, target, to, length, copied);
        from += length;
        to += length;
        offsets[first + i + 1] = to;
      }
      return most;
    }

    @Override
    public void skip(int count) throws InlayException {
      for (int i = 0; i < count; i++) {
        input.advance(input.readInt());
      }
    }
  }

  record Booleans(HybridDecoder bits) implements ValueDecoder {
    @Override
    public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
      int to = target.addFixed(count);
      bits.readBytes(target.data(), to, count, 1);
      return count;
    }

    @Override
    public void skip(int count) throws InlayException {
      bits.skip(count);
    }
  }

  /** Every value's first byte, then every value's second byte, and so on. */
  static final class SplitStreams implements ValueDecoder {
    private final PageBytes firstStream;
    private final int streamLength;
    private final int width;

    SplitStreams(PageBytes input, int width) throws CorruptDataException {
      if (input.remaining() % width != 0) {
        throw new CorruptDataException(
            Places.PAGE,
            "%d bytes do not split into %d streams".formatted(input.remaining(), width));
      }
      this.width = width;
      this.streamLength = input.remaining() / width;
      this.firstStream = input.take(streamLength);
    }

    @Override
    public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
      int from = firstStream.advance(count);
      int to = target.addFixed(count);
      byte[] streams = firstStream.array();
      byte[] values = target.data();
      int stream = 0;
      for (; stream + Integer.BYTES <= width; stream += Integer.BYTES, from += 4 * streamLength) {
        for (int i = 0; i < count; i++) {
          int low = (streams[from + i] & 0xff) | (streams[from + streamLength + i] & 0xff) << 8;
          int high =
              (streams[from + 2 * streamLength + i] & 0xff)
                  | streams[from + 3 * streamLength + i] << 8;
          Bytes.putInt(values, to + stream + i * width, low | high << 16);
        }
      }
      for (; stream < width; stream++, from += streamLength) {
        for (int i = 0; i < count; i++) {
          values[to + stream + i * width] = streams[from + i];
        }
      }
      return count;
    }

    @Override
    public void skip(int count) throws InlayException {
      firstStream.advance(count);
    }
  }
}
