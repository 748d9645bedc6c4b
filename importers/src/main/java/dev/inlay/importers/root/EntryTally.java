package dev.inlay.importers.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.importers.root.Element.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Checks entries against a layout, and counts the slots and bytes that the decoder will give. */
final class EntryTally {
  private final EntryLayout layout;
  private final Element element;
  private final int[] lengths;
  private final boolean isCountedArray;

  /** For each level, the values in one of its lists if all have one size in bytes; otherwise 0. */
  private final int[] fixedValues;

  private int rows;
  private long slots;
  private long nulls;
  private long stringBytes;
  private boolean isUtf8 = true;

  EntryTally(EntryLayout layout) {
    this.layout = layout;
    this.element = layout.element();
    this.lengths = layout.lengths().stream().mapToInt(Integer::intValue).toArray();
    this.isCountedArray = layout.isCountedArray();
    this.fixedValues = new int[lengths.length + 1];
    for (int level = 0; level <= lengths.length && element.hasFixedSize(); level++) {
      fixedValues[level] = layout.valuesWithin(level);
    }
  }

  int rows() {
    return rows;
  }

  long slots() {
    return slots;
  }

  long nulls() {
    return nulls;
  }

  long stringBytes() {
    return stringBytes;
  }

  /** Whether every string so far is valid text. */
  boolean isUtf8() {
    return isUtf8;
  }

  /** The size of the entries so far, as the limit on a page counts it. */
  long decodedSize() {
    return stringBytes + slots * slotSize();
  }

  int slotSize() {
    return element.decodedSize() + (lengths.length > 0 ? 2 : 0);
  }

  void add(EntryTally other) {
    rows += other.rows;
    slots += other.slots;
    nulls += other.nulls;
    stringBytes += other.stringBytes;
  }

  /** Adds entries of a layout that has a fixed size. */
  void addFixed(int count) {
    rows += count;
    slots += (long) count * fixedValues[0];
  }

  /** Adds the entry that lies between two positions. Returns false if it breaks the layout. */
  boolean add(ContentWindow data, int from, int to) throws IOException {
    rows++;
    int size = to - from - layout.skip();
    if (size < 0) {
      return false;
    }
    if (isCountedArray) {
      int itemSize = fixedValues[1] * element.storedSize();
      addItems(size / itemSize, fixedValues[1]);
      return size % itemSize == 0;
    }
    if (size == 0 && lengths.length == 0 && element.storage() == Storage.STRING) {
      slots++;
      return true;
    }
    ByteBuffer entry = data.at(from + layout.skip(), to);
    return take(entry, 0) && !(layout.isLast() && entry.hasRemaining());
  }

  private void addItems(long count, int valuesInEach) {
    slots += Math.max(1, count * valuesInEach);
    nulls += count == 0 ? 1 : 0;
  }

  private boolean take(ByteBuffer entry, int level) {
    if (fixedValues[level] > 0) {
      slots += fixedValues[level];
      return skip(entry, (long) fixedValues[level] * element.storedSize());
    }
    if (level == lengths.length) {
      slots++;
      return element.storage() == Storage.STRING ? takeString(entry) : takeBits(entry);
    }
    boolean toTheEnd = lengths[level] == EntryLayout.TO_THE_END;
    long length = lengths[level] == EntryLayout.PREFIXED ? takeLength(entry) : lengths[level];
    if (length < 0 && !toTheEnd) {
      return false;
    }
    int valuesInEach = fixedValues[level + 1];
    if (valuesInEach > 0 || length == 0 || (toTheEnd && !entry.hasRemaining())) {
      addItems(Math.max(0, length), valuesInEach);
      return skip(entry, Math.max(0, length) * valuesInEach * element.storedSize());
    }
    for (long taken = 0; toTheEnd ? entry.hasRemaining() : taken < length; taken++) {
      if (!take(entry, level + 1)) {
        return false;
      }
    }
    return true;
  }

  private boolean takeString(ByteBuffer entry) {
    int length = entry.hasRemaining() ? Byte.toUnsignedInt(entry.get()) : -1;
    if (length == RootInput.LONG_STRING) {
      length = takeLength(entry);
    }
    int start = entry.position();
    if (!skip(entry, length)) {
      return false;
    }
    stringBytes += length;
    isUtf8 = isUtf8 && isUtf8(entry, start, length);
    return true;
  }

  private static boolean isUtf8(ByteBuffer bytes, int start, int length) {
    for (int at = start; at < start + length; at++) {
      if (bytes.get(at) < 0) {
        return !UTF_8
            .newDecoder()
            .decode(bytes.slice(start, length), CharBuffer.allocate(length), true)
            .isError();
      }
    }
    return true;
  }

  private static boolean takeBits(ByteBuffer entry) {
    return entry.remaining() >= Integer.BYTES
        && skip(entry, (entry.getInt() & CoreClasses.REFERENCED) != 0 ? Short.BYTES : 0);
  }

  /** Negative if there is none. */
  private static int takeLength(ByteBuffer entry) {
    return entry.remaining() >= Integer.BYTES ? entry.getInt() : -1;
  }

  private static boolean skip(ByteBuffer entry, long count) {
    if (count < 0 || count > entry.remaining()) {
      return false;
    }
    entry.position(entry.position() + (int) count);
    return true;
  }
}
