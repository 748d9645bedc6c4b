package dev.inlay.parquet.internal.format;

import java.nio.ByteBuffer;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the one form in which Inlay writes an opaque page's header. A scan meets thousands of
 * them, and a new JVM would spend longer compiling Thrift's parser than decoding their pages.
 */
final class OpaqueHeader {
  // In Thrift's compact protocol: the next field, as an integer or as a structure.
  private static final byte NEXT_INTEGER = 0x15;
  private static final byte NEXT_STRUCTURE = 0x1c;

  /** The fields before the structure, and those in it. */
  private static final int FIELDS = 4;

  private static final int LONGEST_NUMBER = 5;
  private static final int LONGEST = 2 * FIELDS * (1 + LONGEST_NUMBER) + 3;

  private OpaqueHeader() {}

  /** Moves past a sound header of that form. Gives null for anything else, and stays. */
  static @Nullable PageHeader read(ByteBuffer buffer) {
    // Zeros past the buffer's end stop a number, and the length is checked last.
    byte[] bytes = new byte[LONGEST];
    buffer.get(buffer.position(), bytes, 0, Math.min(LONGEST, buffer.remaining()));
    int[] fields = new int[2 * FIELDS];
    int at = 0;
    for (int field = 0; field < fields.length; field++) {
      if ((field == FIELDS && bytes[at++] != NEXT_STRUCTURE) || bytes[at++] != NEXT_INTEGER) {
        return null;
      }
      int folded = 0;
      int shift = 0;
      do {
        if (shift == 7 * LONGEST_NUMBER) {
          return null;
        }
        folded |= (bytes[at] & 0x7f) << shift;
        shift += 7;
      } while (bytes[at++] < 0);
      fields[field] = (folded >>> 1) ^ -(folded & 1);
    }
    int size = fields[1];
    int slots = fields[4];
    if (fields[0] != PageType.DATA_PAGE.getValue()
        || (size | slots) < 0
        || fields[2] != size
        || fields[5] != PageFrame.EMBEDDED_ENCODING
        || fields[6] != Encoding.RLE.getValue()
        || fields[7] != Encoding.RLE.getValue()
        || (bytes[at] | bytes[at + 1]) != 0
        || at + 2 > buffer.remaining()) {
      return null;
    }
    buffer.position(buffer.position() + at + 2);
    return new PageHeader(PageType.DATA_PAGE, size, size)
        .setCrc(fields[3])
        .setData_page_header(new DataPageHeader(slots, Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
  }
}
