package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * All that the end of a file holds: index, trailer and footer, checked against each other.
 *
 * @param footerExtent the footer's Thrift bytes, without the length and magic after them
 * @param trailer null in a standard file, and in any file that another tool rewrote
 * @param index null if there is no trailer, or if there is an {@code indexFault}
 * @param indexFault why a dual file's index cannot be used, which leaves its standard chunks. In a
 *     compact file the same fault is thrown.
 */
public record FileTail(
    Footer footer,
    Extent footerExtent,
    @Nullable Trailer trailer,
    @Nullable FileIndex index,
    @Nullable InlayException indexFault) {

  /** "PAR1" as a little-endian integer. */
  public static final int MAGIC = 0x31524150;

  /** How much of its end opening a file fetches at first. */
  public static final int FIRST_READ = 64 << 10;

  private static final int ENCRYPTED_MAGIC = 0x45524150;
  private static final int SUFFIX_LENGTH = 2 * Integer.BYTES;

  /** Reads part of a file. */
  public interface Source {
    /** Exactly these bytes, in a buffer that the caller may keep. */
    ByteBuffer read(long offset, int length) throws IOException;
  }

  /** Takes one read for most files, and two if the footer is large. */
  public static FileTail read(Source source, long fileLength, Place file) throws IOException {
    var window = new Window(source, fileLength);
    Extent footerExtent = locateFooter(window, fileLength, file);
    try {
      return read(window, footerExtent, file);
    } catch (InlayException e) {
      throw e.at(file.name());
    }
  }

  private static FileTail read(Window window, Extent footerExtent, Place file) throws IOException {
    // An index is seldom larger than its footer, so the same read fetches it.
    ByteBuffer footerBytes = window.get(footerExtent, footerExtent.length() + FIRST_READ);
    Trailer trailer = trailerBefore(footerExtent, window);
    if (trailer == null) {
      return new FileTail(Footer.parse(footerBytes), footerExtent, null, null, null);
    }
    try {
      trailer.check(footerExtent.offset() - Trailer.LENGTH, footerBytes);
      Footer footer = Footer.parse(footerBytes);
      ByteBuffer indexBytes = window.get(trailer.index(), 0);
      trailer.checkIndex(indexBytes);
      int rowGroups = footer.metadata().row_groups.size();
      var index = FileIndex.parse(indexBytes, trailer, rowGroups, footer.schema().columns().size());
      return new FileTail(footer, footerExtent, trailer, index, null);
    } catch (InlayException fault) {
      if (trailer.layout() != Layout.DUAL) {
        throw fault;
      }
      return new FileTail(
          Footer.parse(footerBytes), footerExtent, trailer, null, fault.at(file.name()));
    }
  }

  /** Whether a file is marked as dual or compact, even if its footer cannot be parsed. */
  public static boolean hasTrailer(Source source, long fileLength, Place file) throws IOException {
    var window = new Window(source, fileLength);
    return trailerBefore(locateFooter(window, fileLength, file), window) != null;
  }

  private static @Nullable Trailer trailerBefore(Extent footer, Window window) throws IOException {
    long offset = footer.offset() - Trailer.LENGTH;
    return offset < Integer.BYTES
        ? null
        : Trailer.parse(window.get(new Extent(offset, Trailer.LENGTH), FIRST_READ));
  }

  private static Extent locateFooter(Window window, long fileLength, Place file)
      throws IOException {
    if (fileLength < Integer.BYTES + SUFFIX_LENGTH) {
      throw new CorruptDataException(
          file, "not a Parquet file: it has only " + fileLength + " bytes");
    }
    long suffixOffset = fileLength - SUFFIX_LENGTH;
    ByteBuffer suffix =
        window
            .get(new Extent(suffixOffset, SUFFIX_LENGTH), FIRST_READ)
            .order(ByteOrder.LITTLE_ENDIAN);
    long length = Integer.toUnsignedLong(suffix.getInt());
    int magic = suffix.getInt();
    if (magic == ENCRYPTED_MAGIC) {
      throw new EncryptedFileException(file);
    }
    if (magic != MAGIC) {
      throw new CorruptDataException(
          file, "not a Parquet file, or cut short: it does not end in PAR1");
    }
    if (length > suffixOffset - Integer.BYTES) {
      throw new CorruptDataException(
          file, "the footer declares " + length + " bytes, but the file has " + fileLength);
    }
    return new Extent(suffixOffset - length, length);
  }

  /** Where chunks, page indexes and bloom filters must end. */
  public long dataEnd() {
    return index != null && trailer != null ? trailer.index().offset() : footerExtent.offset();
  }

  /** The bytes last read, which grow towards the start of the file. */
  private static final class Window {
    private final Source source;
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private long start;

    Window(Source source, long fileLength) {
      this.source = source;
      this.start = fileLength;
    }

    /** If it has to read, it also takes {@code margin} bytes before the wanted ones. */
    ByteBuffer get(Extent wanted, long margin) throws IOException {
      if (wanted.offset() < start) {
        Allocations.check(wanted.length(), "the file's metadata");
        start = Math.max(0, wanted.offset() - margin);
        bytes = source.read(start, (int) (wanted.end() - start)).slice();
      }
      return bytes.slice((int) (wanted.offset() - start), (int) wanted.length());
    }
  }
}
