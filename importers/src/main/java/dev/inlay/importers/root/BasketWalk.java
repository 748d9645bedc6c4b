package dev.inlay.importers.root;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Moves through a basket's entries in pieces, each of which needs one block of data and one of
 * offsets.
 */
final class BasketWalk {
  // With these, a piece of several entries fits a page.
  private static final int LARGEST_PIECE = 48 << 20;
  private static final int LARGEST_SHARING_ENTRY = 1 << 20;

  // A reader grants work by the file's size, and is paid back only after each batch. So a small
  // file
  // that holds very long rows needs short pages.
  private static final int BATCH_ROWS = 8192;
  private static final int LEAST_BATCH_SIZE = 512 << 10;
  private static final int BATCH_SIZE_PER_FILE_BYTE = 8;

  private final ForeignFile file;
  private final String what;
  private final Basket basket;
  private final EntryLayout layout;
  private final ContentWindow data;
  private ContentWindow table;
  private Spacing spacing = new Spacing.Strided(0, 0);
  private int entry;
  private int position;

  BasketWalk(ForeignFile file, String what, Basket basket, EntryLayout layout) {
    this.file = file;
    this.what = what;
    this.basket = basket;
    this.layout = layout;
    this.data = new ContentWindow(basket.content());
    this.table = new ContentWindow(basket.content());
    this.position = basket.dataAt();
  }

  /** The next entry, counted within the current spacing. */
  int entry() {
    return entry;
  }

  /** Where the next entry starts. */
  int position() {
    return position;
  }

  /** Goes on with the entries that the next spacing covers. */
  void enter(Spacing next) throws IOException {
    spacing = next;
    entry = 0;
    if (next instanceof Spacing.Counted counted) {
      table = new ContentWindow(counted.counts());
    } else if (next instanceof Spacing.ByOffsets && startOf(0) != position) {
      throw damaged("its first entry is not at its start");
    }
  }

  void passTo(int target) throws IOException {
    if (target > entry && spacing instanceof Spacing.Strided strided) {
      position += (target - entry) * strided.size();
      entry = target;
    }
    for (; entry < target; entry++) {
      position = endOfEntry();
    }
  }

  /** Takes at least one entry, and none from {@code end} on. */
  EntryTally takePiece(int end) throws IOException {
    var piece = new EntryTally(layout);
    int limit = basket.content().stretchEnd(position);
    if (spacing instanceof Spacing.Strided strided) {
      long decoded = (long) layout.valuesPerEntry() * piece.slotSize();
      long fitting = Math.min((limit - position) / strided.size(), largestPiece(decoded) / decoded);
      piece.addFixed((int) Math.max(1, Math.min(end - entry, fitting)));
      passTo(entry + piece.rows());
      return piece;
    }
    int last = entry + Math.min(end - entry, Math.max(1, cellsAtHand()));
    for (; entry < last && hasRoom(piece); entry++) {
      int next = endOfEntry();
      if (piece.rows() > 0 && (next > limit || next - position > LARGEST_SHARING_ENTRY)) {
        break;
      } else if (next - position > EntryLayout.LARGEST_ENTRY) {
        throw entryTooLarge();
      } else if (!piece.add(data, position, next)) {
        throw damaged(
            "an entry of %d bytes is not of the branch's type".formatted(next - position));
      }
      position = next;
    }
    return piece;
  }

  /** How many entries from here on have their offset or count in one block. */
  private int cellsAtHand() {
    if (spacing instanceof Spacing.Counted counted) {
      int at = counted.countAt(entry);
      return (counted.counts().stretchEnd(at) - at - counted.countSize()) / counted.countStride()
          + 1;
    }
    int at = basket.tableAt() + entry * Integer.BYTES;
    return (basket.content().stretchEnd(at) - at) / Integer.BYTES;
  }

  private boolean hasRoom(EntryTally piece) {
    long size = piece.decodedSize();
    return size < LEAST_BATCH_SIZE || size < largestPiece(size / piece.rows());
  }

  private long largestPiece(long rowSize) {
    long batch = LEAST_BATCH_SIZE + BATCH_SIZE_PER_FILE_BYTE * file.length();
    return rowSize * BATCH_ROWS > batch ? Math.min(batch, LARGEST_PIECE) : LARGEST_PIECE;
  }

  private int endOfEntry() throws IOException {
    long end;
    if (spacing instanceof Spacing.Counted counted) {
      int at = counted.countAt(entry);
      ByteBuffer bytes = table.at(at, at + counted.countSize());
      long count = 0;
      while (bytes.hasRemaining()) {
        count = count << Byte.SIZE | Byte.toUnsignedInt(bytes.get());
      }
      end = (long) position + counted.base() + count * counted.itemSize();
    } else if (spacing instanceof Spacing.Remainder || entry + 1 == basket.entries()) {
      end = basket.dataEnd();
    } else {
      end = startOf(entry + 1);
    }
    if (end < position || end > basket.dataEnd()) {
      throw damaged("an entry lies outside it");
    }
    return (int) end;
  }

  private long startOf(int index) throws IOException {
    int at = basket.tableAt() + index * Integer.BYTES;
    return (long) table.at(at, at + Integer.BYTES).getInt() - basket.keyLength() + basket.dataAt();
  }

  CorruptDataException damaged(String problem) {
    return file.damaged(what + " is damaged: " + problem);
  }

  InlayException entryTooLarge() {
    return file.unsupported(
        "%s has an entry past the limit of %d MB".formatted(what, EntryLayout.LARGEST_ENTRY >> 20));
  }
}
