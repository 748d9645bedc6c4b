package dev.inlay.importers.root;

import dev.inlay.importers.root.Element.Storage;
import dev.inlay.pages.chunk.PageEnvelope;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * Where one leaf's values lie in each entry of its branch.
 *
 * @param skip the bytes before them
 * @param lengths those of the lists around the values, from the outside in: a fixed number, {@link
 *     #TO_THE_END} or {@link #PREFIXED}
 * @param entrySize the bytes of the whole entry, or 0 if that varies
 * @param isLast whether the leaf ends where the entry does
 */
record EntryLayout(
    String name, Element element, int skip, List<Integer> lengths, int entrySize, boolean isLast) {

  /** A list that takes the rest of the entry. */
  static final int TO_THE_END = -1;

  /** A list whose length stands before it, in four bytes. */
  static final int PREFIXED = 0;

  private static final int DEEPEST = 8;

  /** Keeps every sum of sizes within an int. No page holds an entry this large. */
  static final int LARGEST_ENTRY = PageEnvelope.MAX_DECODED_BYTES;

  /** The layout of a leaf that nothing follows. */
  static EntryLayout last(String name, Element element, int skip, List<Integer> lengths)
      throws UnreadableBranch {
    if (lengths.size() > DEEPEST) {
      throw new UnreadableBranch("its lists nest more than " + DEEPEST + " deep");
    }
    long size = element.storedSize();
    for (int length : lengths) {
      size *= Math.max(1, length);
      if (skip + size > LARGEST_ENTRY) {
        throw new UnreadableBranch("an entry takes more than " + (LARGEST_ENTRY >> 20) + " MB");
      }
    }
    boolean fixed = element.hasFixedSize() && lengths.stream().allMatch(length -> length > 0);
    return new EntryLayout(
        name, element, skip, List.copyOf(lengths), fixed ? skip + (int) size : 0, true);
  }

  /** The same leaf, with others after it. */
  EntryLayout followedUpTo(int wholeEntry) {
    return new EntryLayout(name, element, skip, lengths, wholeEntry, false);
  }

  /** The same strings, as bytes that need not be text. */
  EntryLayout asBytes() {
    return new EntryLayout(name, Element.BYTES, skip, lengths, entrySize, isLast);
  }

  /** Whether it is one list of items that have a fixed size, and runs to the entry's end. */
  boolean isCountedArray() {
    return element.hasFixedSize()
        && !lengths.isEmpty()
        && lengths.get(0) == TO_THE_END
        && valuesWithin(1) > 0;
  }

  /** The values in an entry, or 0 if that varies. */
  int valuesPerEntry() {
    return valuesWithin(0);
  }

  /** The values in each list at a level, or 0 if that varies. */
  int valuesWithin(int level) {
    int values = 1;
    for (int length : lengths.subList(level, lengths.size())) {
      values *= Math.max(0, length);
    }
    return values;
  }

  Type type(String fieldName) {
    Type type = element.type(lengths.isEmpty() ? fieldName : "element");
    for (int level = lengths.size() - 1; level >= 0; level--) {
      type = Types.requiredList().element(type).named(level == 0 ? fieldName : "element");
    }
    return type;
  }

  /** The decoder's head. */
  byte[] head() {
    var head = new Varints().add(element.storage().id);
    if (lengths.equals(List.of(PREFIXED)) && element.hasFixedSize() && isLast) {
      // Each length is checked against its entry's size when it is tallied, so readers need not.
      head.add(skip + Integer.BYTES).add(TO_THE_END + 1);
    } else {
      head.add(skip);
      lengths.forEach(length -> head.add(length + 1));
    }
    if (element.storage() == Storage.TRUNCATED) {
      head.add(element.bits());
    } else if (element.storage() == Storage.SCALED) {
      ByteBuffer scale = ByteBuffer.allocate(2 * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      head.add(scale.putDouble(element.step()).putDouble(element.low()).flip());
    }
    return head.toArray();
  }
}
