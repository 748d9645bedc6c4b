package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;

/**
 * Consecutive entries of one branch. Positions count from the start of {@code content}.
 *
 * @param dataAt where the entries start
 * @param keyLength what the table's offsets count before {@code dataAt}
 * @param tableAt where the table's number for the first entry is
 */
record Basket(
    RecordContent content,
    int entries,
    int dataAt,
    int dataEnd,
    int keyLength,
    EntryTable table,
    int tableAt) {

  /** What a basket says about each entry, in four bytes. */
  enum EntryTable {
    NONE,
    OFFSETS,
    SIZES
  }

  /** A bit of a basket's features: it has no table if a counter gives the sizes, or else sizes. */
  private static final int WITHOUT_OFFSETS = 1;

  // An embedded basket's flag is a sum of these.
  private static final int NO_OFFSETS = 2;
  private static final int HAS_DATA = 10;
  private static final int HAS_DISPLACEMENTS = 40;
  private static final int OFFSETS_LEFT_OUT = 80;

  private record BasketHeader(RootKey key, int version, int features, int entries, int dataSize) {
    static BasketHeader read(RootInput in) throws IOException {
      RootKey key = RootKey.read(in);
      int version = in.readShort();
      in.skip(Integer.BYTES); // The size of its writer's buffer.
      int features = in.readInt() < 0 ? in.readByte() : 0;
      int entries = in.readInt();
      long dataSize = (long) in.readInt() - key.length();
      if (entries < 0 || (entries > 0 && dataSize < 0)) {
        throw in.damaged("a basket's header gives a negative size");
      }
      return new BasketHeader(key, version, features, entries, (int) Math.max(0, dataSize));
    }
  }

  /** The basket that has a record of its own at an offset. */
  static Basket at(ForeignFile file, long offset, String what) throws IOException {
    RootInput in = RootKey.header(file, offset, what);
    BasketHeader header = BasketHeader.read(in);
    RootKey key = header.key();
    if (!key.className().equals("TBasket")) {
      throw in.damaged("there is no basket at offset " + offset);
    }
    if ((header.features() & ~WITHOUT_OFFSETS) != 0) {
      throw file.unsupported(what + " uses I/O features of a newer ROOT: " + header.features());
    }
    RecordContent content = RecordContent.of(file, offset, key, what);
    int dataSize = header.dataSize();
    if (dataSize == content.size()) {
      return new Basket(content, header.entries(), 0, dataSize, key.length(), EntryTable.NONE, 0);
    }
    // The table's length comes first. Sizes then start with a zero.
    boolean hasSizes = header.features() == WITHOUT_OFFSETS;
    long tableAt = (long) dataSize + (hasSizes ? 2L : 1L) * Integer.BYTES;
    if (tableAt + (long) header.entries() * Integer.BYTES > content.size()) {
      throw in.damaged("its entries and their offsets do not fit its size");
    }
    EntryTable table = hasSizes ? EntryTable.SIZES : EntryTable.OFFSETS;
    return new Basket(content, header.entries(), 0, dataSize, key.length(), table, (int) tableAt);
  }

  /** The basket that was still open when its tree was saved, from the tree's record. */
  static Basket embedded(RootInput in) throws IOException {
    BasketHeader header = BasketHeader.read(in);
    int flag = in.readByte();
    boolean leftOut = flag >= OFFSETS_LEFT_OUT;
    flag -= leftOut ? OFFSETS_LEFT_OUT : 0;
    int start = in.position();
    boolean hasOffsets = !leftOut && flag != 0 && flag % HAS_DATA != NO_OFFSETS;
    if (hasOffsets && header.entries() > 0) {
      skipArray(in, header.entries());
      if (flag > HAS_DISPLACEMENTS) {
        skipArray(in, 0);
      }
    }
    int dataAt = in.position() - start;
    boolean hasData = header.entries() > 0 && (flag == 1 || flag > HAS_DATA);
    if (hasData) {
      // The data starts with room for a key, and in the first version with its own length.
      in.skip(header.key().length() + (header.version() > 1 ? 0L : Integer.BYTES));
      dataAt = in.position() - start;
      in.skip(header.dataSize());
    }
    return new Basket(
        new RecordContent.InMemory(in.since(start)),
        hasData ? header.entries() : 0,
        dataAt,
        in.position() - start,
        header.key().length(),
        hasOffsets ? EntryTable.OFFSETS : EntryTable.NONE,
        Integer.BYTES);
  }

  private static void skipArray(RootInput in, int least) throws IOException {
    int length = in.readInt();
    if (length < least) {
      throw in.damaged("a basket has %d offsets for %d entries".formatted(length, least));
    }
    in.skip((long) length * Integer.BYTES);
  }
}
