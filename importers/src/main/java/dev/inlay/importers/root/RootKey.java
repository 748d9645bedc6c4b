package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;

/**
 * The header of a record, which holds one object or one basket. Directories list copies of it.
 *
 * @param recordLength the bytes that header and content take in the file
 * @param size the content's bytes, expanded
 * @param length the header's bytes
 * @param cycle counts the times that an object of this name was saved
 */
record RootKey(
    int recordLength, int size, int length, int cycle, long offset, String className, String name) {

  /** Keys and directories add this to their version if their offsets take eight bytes. */
  static final int WIDE_VERSION = 1000;

  private static final int LENGTH_AT = 14;
  private static final int USUAL_LENGTH = 256;

  /** The bytes of the header at an offset, from which {@link #read} takes the common fields. */
  static RootInput header(ForeignFile file, long offset, String what) throws IOException {
    RootInput in = RootInput.upTo(file, offset, USUAL_LENGTH, what);
    in.skip(LENGTH_AT);
    int length = in.readShort();
    in.moveTo(0);
    return length <= USUAL_LENGTH ? in : RootInput.upTo(file, offset, length, what);
  }

  static RootKey read(RootInput in) throws IOException {
    int recordLength = in.readInt();
    boolean wide = in.readShort() > WIDE_VERSION;
    int size = in.readInt();
    in.skip(Integer.BYTES); // The date.
    int length = in.readShort();
    int cycle = Math.abs(in.readShort());
    long offset = in.readOffset(wide);
    in.readOffset(wide); // Its directory.
    String className = in.readString();
    String name = in.readString();
    in.readString(); // The title.
    if (length < 0) {
      throw in.damaged("its key claims " + length + " bytes");
    }
    return new RootKey(recordLength, size, length, cycle, offset, className, name);
  }
}
