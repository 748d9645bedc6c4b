package dev.inlay.pages.cascade;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.internal.ByteOutput;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes geometries apart, in ISO's WKB or PostGIS's. A string that could not be put together again
 * byte for byte is one of the {@link #others}. No part is empty: it gets a value that is never
 * read.
 */
final class WkbParts {
  private static final int POINT = 1;
  private static final int LINE = 2;
  private static final int POLYGON = 3;
  private static final int LAST_COLLECTION = 7;

  /** The type that stands for one of the others. */
  private static final int OTHER = 0;

  private static final int HAS_Z = 0x8000_0000;
  private static final int HAS_M = 0x4000_0000;
  private static final int HAS_SRID = 0x2000_0000;
  private static final int CODE = 0x1fff_ffff;
  private static final int LAST_CODE = 3000 + LAST_COLLECTION;
  private static final int HEADER_BYTES = 1 + Integer.BYTES;
  private static final int PROBES = 15;

  /** What a page's geometries have in common. {@code order} is their first byte. */
  record Flavour(int order, int axes, int srid) {
    boolean isBigEndian() {
      return order == 0;
    }
  }

  private final Texts texts;
  private final Flavour flavour;
  private final LongStream.Builder types = LongStream.builder();
  private final LongStream.Builder parts = LongStream.builder();
  private final LongStream.Builder lengths = LongStream.builder();
  private final IntStream.Builder others = IntStream.builder();
  private final ByteOutput vertices = new ByteOutput();

  // The string that is being read, and whether this is the reading that keeps its parts.
  private int at;
  private int end;
  private boolean keeps;

  private WkbParts(Texts texts, Flavour flavour) {
    this.texts = texts;
    this.flavour = flavour;
  }

  /** Null unless geometries of one flavour make up at least half of the bytes. */
  static @Nullable WkbParts of(Texts texts) {
    Flavour flavour = commonestFlavour(texts);
    if (flavour == null) {
      return null;
    }
    var found = new WkbParts(texts, flavour);
    long otherBytes = 0;
    for (int i = 0; i < texts.count(); i++) {
      if (found.read(i, false)) {
        found.read(i, true);
      } else {
        found.types.add(OTHER);
        found.others.add(i);
        otherBytes += texts.length(i);
      }
    }
    return 2 * otherBytes <= texts.byteCount() ? found : null;
  }

  private static @Nullable Flavour commonestFlavour(Texts texts) {
    Map<Flavour, Integer> seen = new HashMap<>();
    Flavour best = null;
    int most = 0;
    int probes = Math.min(PROBES, texts.count());
    for (int probe = 0; probe < probes; probe++) {
      int index = Numbers.samplePosition(probe, probes, texts.count());
      int from = texts.offsets[index];
      if (texts.length(index) >= HEADER_BYTES + Integer.BYTES && (texts.bytes[from] & ~1) == 0) {
        int order = texts.bytes[from];
        int type = word(texts.bytes, from + 1, order);
        int srid = (type & HAS_SRID) == 0 ? 0 : word(texts.bytes, from + HEADER_BYTES, order);
        var flavour = new Flavour(order, axes(type), srid);
        int times = seen.merge(flavour, 1, Integer::sum);
        if (flavour.axes() > 0 && times > most) {
          best = flavour;
          most = times;
        }
      }
    }
    return best;
  }

  /** 0 for a type that is not one of the seven simple ones. */
  private static int axes(int type) {
    int code = type & CODE;
    int flagged = Integer.bitCount(type & (HAS_Z | HAS_M));
    if (code > (flagged > 0 ? LAST_COLLECTION : LAST_CODE)
        || code % 1000 < POINT
        || code % 1000 > LAST_COLLECTION) {
      return 0;
    }
    return 2 + flagged + Integer.bitCount(code / 1000);
  }

  /** Whether all these types are the same kind of point. */
  static boolean arePointsAlike(Numbers types) {
    return types.runs == 1 && (types.min & CODE) % 1000 == POINT;
  }

  private static int word(byte[] bytes, int from, int order) {
    return order == 0 ? Integer.reverseBytes(Bytes.getInt(bytes, from)) : Bytes.getInt(bytes, from);
  }

  /** A collection's members follow it, so counting those that are still due is enough. */
  private boolean read(int index, boolean keeping) {
    at = texts.offsets[index];
    end = texts.offsets[index + 1];
    keeps = keeping;
    for (long due = 1; due > 0; due--) {
      if (end - at < HEADER_BYTES || texts.bytes[at++] != flavour.order()) {
        return false;
      }
      int type = (int) next(types);
      if (axes(type) != flavour.axes()
          || ((type & HAS_SRID) != 0 && next(null) != Integer.toUnsignedLong(flavour.srid()))) {
        return false;
      }
      int kind = (type & CODE) % 1000;
      long count = kind == POINT ? 1 : next(kind == LINE ? lengths : parts);
      if (count < 0 || (kind <= LINE && !readVertices(count))) {
        return false;
      }
      for (long ring = 0; kind == POLYGON && ring < count; ring++) {
        if (!readRing()) {
          return false;
        }
      }
      due += kind > POLYGON ? count : 0;
    }
    return at == end;
  }

  /** The next unsigned word, which is also added to a part; or -1 past the end. */
  private long next(LongStream.@Nullable Builder part) {
    if (end - at < Integer.BYTES) {
      return -1;
    }
    int word = word(texts.bytes, at, flavour.order());
    at += Integer.BYTES;
    if (keeps && part != null) {
      part.add(word);
    }
    return Integer.toUnsignedLong(word);
  }

  /** A ring must end where it starts, and that vertex is not kept again. */
  private boolean readRing() {
    long count = next(lengths);
    int first = at;
    int size = vertexBytes();
    if (count < 2 || !readVertices(count - 1) || end - at < size) {
      return false;
    }
    at += size;
    return Arrays.equals(texts.bytes, first, first + size, texts.bytes, at - size, at);
  }

  private boolean readVertices(long count) {
    if (count * vertexBytes() > end - at) {
      return false;
    }
    int size = (int) count * vertexBytes();
    if (keeps) {
      vertices.write(texts.bytes, at, size);
    }
    at += size;
    return true;
  }

  private int vertexBytes() {
    return flavour.axes() * Double.BYTES;
  }

  Flavour flavour() {
    return flavour;
  }

  // Each part can be asked for once.

  /** The type of each geometry, members of collections included. */
  Numbers types() {
    return numbers(types);
  }

  /** How many rings each polygon has, and how many members each collection. */
  Numbers parts() {
    return numbers(parts);
  }

  /** How many vertices each line and ring has. */
  Numbers lengths() {
    return numbers(lengths);
  }

  Texts others() {
    int[] indexes = others.build().toArray();
    return indexes.length == 0 ? new Texts(new byte[0], new int[2], 0) : texts.pick(indexes);
  }

  /** Each vertex as its bytes. */
  Texts vertices() {
    int[] offsets = new int[Math.max(1, vertices.size() / vertexBytes()) + 1];
    Arrays.setAll(offsets, vertex -> vertex * vertexBytes());
    return new Texts(Arrays.copyOf(vertices.array(), offsets[offsets.length - 1]), offsets, 0);
  }

  private static Numbers numbers(LongStream.Builder part) {
    long[] values = part.build().toArray();
    return Numbers.narrow(values.length == 0 ? new long[1] : values);
  }
}
