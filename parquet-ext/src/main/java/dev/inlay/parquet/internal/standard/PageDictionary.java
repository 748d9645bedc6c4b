package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.Place;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.internal.format.Codecs;
import dev.inlay.parquet.internal.io.Buffers;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import org.apache.parquet.format.CompressionCodec;

/** A standard chunk's dictionary, which turns vectors of codes into vectors of values. */
public final class PageDictionary {
  private static final int REMEMBERED_SETS = 16;
  private static final byte[] NO_LEVELS = {};

  private final ColumnType type;
  private final ColumnVector values;
  private final int longest;
  private final IdentityHashMap<ValueSet, byte[]> members = new IdentityHashMap<>(2);
  private final Lookups lookups;
  private final SlotBuffer expanded;
  private byte[] present = {};

  /** Takes over the page's array, which it starts, so that a huge page is never held twice. */
  PageDictionary(ColumnType type, PageBytes page, int count) throws InlayException {
    long bits =
        type.physical() == PhysicalType.BOOLEAN ? 1 : 8L * (type.isVariable() ? 4 : type.width());
    if (count < 0 || count * bits > page.remaining() * 8L) {
      throw new CorruptDataException(
          new Place("dictionary"),
          "%d bytes cannot hold %d values".formatted(page.remaining(), count));
    }
    this.type = type;
    this.values = bits == 1 ? booleans(type, page, count) : inPlace(type, page, count);
    int most = type.width();
    for (int code = 0; type.isVariable() && code < count; code++) {
      most = Math.max(most, values.length(code));
    }
    this.longest = most;
    this.lookups = new Lookups(values, most);
    this.expanded = new SlotBuffer(type);
  }

  /** The dictionary of so many PLAIN values, which expand to {@code size} bytes. */
  public static PageDictionary expand(
      ColumnType type, CompressionCodec codec, ByteBuffer stored, int size, int count)
      throws InlayException {
    byte[] plain = new byte[Codecs.checkSize(codec, stored.remaining(), size) + PageBytes.SLACK];
    int start = stored.arrayOffset() + stored.position();
    Codecs.decompress(codec, stored.array(), start, stored.remaining(), plain, 0, size);
    return new PageDictionary(type, new PageBytes(plain, 0, size), count);
  }

  private static ColumnVector booleans(ColumnType type, PageBytes page, int count)
      throws InlayException {
    byte[] bytes = Buffers.grow(new byte[0], count, "a dictionary");
    if (count > 0) {
      HybridDecoder.packed(page, 1).readBytes(bytes, 0, count, 1);
    }
    return ColumnVector.wrap(type.required(), count, count, 0, null, null, bytes, 0, null);
  }

  /** Moves variable values down over their lengths. */
  private static ColumnVector inPlace(ColumnType type, PageBytes page, int count)
      throws InlayException {
    byte[] bytes = page.array();
    int[] ends = type.isVariable() ? Buffers.grow(new int[0], count + 1L, "a dictionary") : null;
    for (int code = 0; ends != null && code < count; code++) {
      int length = page.readInt();
      System.arraycopy(bytes, page.advance(length), bytes, ends[code], length);
      ends[code + 1] = ends[code] + length;
    }
    return ColumnVector.wrap(type.required(), count, count, 0, null, null, bytes, 0, ends);
  }

  public ColumnVector values() {
    return values;
  }

  /** Reads a page as codes. */
  ValueDecoder codeDecoder(PageBytes page) throws CorruptDataException {
    return new Codes(hybrid(page), CodeUnpackers.forPage(page.remaining()), values.size() - 1);
  }

  /** Reads a page as values. */
  ValueDecoder valueDecoder(PageBytes page) throws CorruptDataException {
    return new Values(hybrid(page), CodeUnpackers.forPage(page.remaining()));
  }

  private static HybridDecoder hybrid(PageBytes page) throws CorruptDataException {
    return new HybridDecoder(page, page.remaining() == 0 ? 1 : page.readByte());
  }

  /** One byte per code: 1 if its value is in the set, else 0. Never empty. */
  public byte[] members(ValueSet set) {
    byte[] known = members.get(set);
    if (known == null) {
      known = new byte[Math.max(1, values.size())];
      for (int code = 0; code < values.size(); code++) {
        known[code] =
            (byte) (set.contains(values.data(), values.start(code), values.length(code)) ? 1 : 0);
      }
      if (members.size() >= REMEMBERED_SETS && (long) members.size() * known.length > 1 << 20) {
        members.clear();
      }
      members.put(set, known);
    }
    return known;
  }

  /** Whether so many entries, whichever they are, expand to at most {@code bytes}. */
  public boolean surelyFit(int count, int bytes) {
    return (long) longest * count <= bytes;
  }

  /** How many of the slots from {@code from}, at least one, expand to about {@code bytes}. */
  public int fitting(ColumnVector codes, int from, int count, int bytes) {
    if (surelyFit(count, bytes)) {
      return count;
    }
    if (!type.isVariable()) {
      return Math.max(1, bytes / longest);
    }
    long total = 0;
    int taken = 0;
    while (taken < count && total < bytes) {
      total += values.length(codes.getInt(from + taken++));
    }
    return taken;
  }

  /** The values of a flat vector of codes that start their array, valid until the next call. */
  public ColumnVector expand(ColumnVector codes) throws InlayException {
    int count = codes.size() - codes.nullCount();
    byte[] levels = codes.definitionLevels();
    expanded.reset(type);
    if (levels == null) {
      lookups.add(codes.data(), count, expanded);
    } else if (count > 0) {
      present = Buffers.reserve(present, (count + 1L) * Integer.BYTES, "a batch");
      dropNulls(codes, levels, present);
      lookups.add(present, count, expanded);
    }
    expanded.addLevels(NO_LEVELS, levels, 0, codes.size(), codes.size());
    return expanded.finish();
  }

  private static void dropNulls(ColumnVector codes, byte[] levels, byte[] target) {
    int max = codes.type().maxDefinition();
    byte[] source = codes.data();
    for (int slot = 0, to = 0, size = codes.size(); slot < size; slot++) {
      Bytes.putInt(target, to, Bytes.getInt(source, slot * Integer.BYTES));
      to += ((max - 1 - (levels[slot] & 0xff)) >> 31) & Integer.BYTES;
    }
  }

  private record Codes(HybridDecoder codes, CodeUnpacker unpacker, int max)
      implements ValueDecoder.Pickable {
    @Override
    public void pick(SlotBuffer target, int[] distances, int count) throws InlayException {
      int to = target.addFixed(count);
      codes.pickCodes(distances, target.data(), to, count, max);
    }

    @Override
    public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
      int to = target.addFixed(count);
      codes.readCodes(unpacker, target.data(), to, count, max);
      return count;
    }

    @Override
    public void skip(int count) throws InlayException {
      codes.skip(count);
    }
  }

  private final class Values implements ValueDecoder {
    private static final int STEP = 256;

    private final HybridDecoder codes;
    private final CodeUnpacker unpacker;
    private final byte[] scratch = new byte[STEP * Integer.BYTES];

    Values(HybridDecoder codes, CodeUnpacker unpacker) {
      this.unpacker = unpacker;
      this.codes = codes;
    }

    @Override
    public int read(SlotBuffer target, int count, int byteLimit) throws InlayException {
      int done = 0;
      do {
        int fit = Math.max(1, (byteLimit - target.dataLength()) / Math.max(1, longest));
        int step = Math.min(Math.min(STEP, fit), count - done);
        codes.readCodes(unpacker, scratch, 0, step, values.size() - 1);
        lookups.add(scratch, step, target);
        done += step;
      } while (done < count && target.dataLength() < byteLimit);
      return done;
    }

    @Override
    public void skip(int count) throws InlayException {
      codes.skip(count);
    }
  }
}
