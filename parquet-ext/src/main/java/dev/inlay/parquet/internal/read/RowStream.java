package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.io.Interrupts;
import dev.inlay.parquet.internal.standard.PageOpener;
import dev.inlay.parquet.internal.standard.PageSlots;
import dev.inlay.parquet.internal.standard.SlotBuffer;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/** A standard chunk as a stream of whole rows, although a row may run on into the next page. */
final class RowStream {
  /** What reading a slot costs beyond passing it and writing its bytes. */
  private static final int READ_COST = 4;

  private static final int LONGEST_SKIP = 1 << 20;

  private final ColumnType type;
  private final long rowCount;
  private final PageReader pages;
  private final PageOpener opener;
  private final Counters counters;
  private final WorkAllowance allowance;
  private final boolean checksRowCounts;
  private final PageSlots slots;
  private final SlotBuffer buffer;
  private long nextRow;
  private boolean pageHasCodes;
  private boolean jumped;

  RowStream(Chunk chunk, PageReader pages, PageOpener opener, Workspace workspace) {
    this.type = chunk.column().type();
    this.rowCount = chunk.rowCount();
    this.pages = pages;
    this.opener = opener;
    this.counters = workspace.counters();
    this.allowance = workspace.allowance();
    this.checksRowCounts = type.isRepeated() && !chunk.writer().isOurs();
    this.slots = new PageSlots(type);
    this.buffer = new SlotBuffer(type);
  }

  /** Whether the vector last read holds dictionary codes. */
  boolean gaveCodes() {
    return pageHasCodes;
  }

  /**
   * Goes to a row. Returns how many rows from there {@link #pick} can reach: {@code most} or the
   * rest of the page, or none if they need decoding or might take over so many bytes.
   */
  int reach(long row, int most, int bytes) throws IOException {
    skipTo(row);
    int count = Math.min(most, slots.remaining());
    long width = pageHasCodes ? Integer.BYTES : type.width();
    boolean fits =
        width * count <= bytes && (!pageHasCodes || opener.dictionary().surelyFit(count, bytes));
    if (!fits || !slots.canPick(count)) {
      return 0;
    }
    requireEnd(row + count, slots.remaining() - count);
    return count;
  }

  /** The rows at ascending distances from the one reached, which stays the next to be read. */
  ColumnVector pick(int[] distances, int count) throws IOException {
    buffer.reset(pageHasCodes ? type.codes() : type);
    slots.pick(buffer, distances, count);
    allowance.spend(buffer.byteSize() + (long) count * READ_COST + distances[count - 1]);
    return buffer.finish();
  }

  private void requireEnd(long row, int slotsLeft) throws CorruptDataException {
    if (row == rowCount && slotsLeft > 0) {
      throw new CorruptDataException(
          Places.COLUMN, "the chunk has more than the row group's " + rowCount + " rows");
    }
  }

  /** Reads from one to {@code most} rows, starting at {@code row}, in about so many bytes. */
  ColumnVector read(long row, int most, int bytes) throws IOException {
    skipTo(row);
    buffer.reset(pageHasCodes ? type.codes() : type);
    int limit = most;
    while (true) {
      if (slots.remaining() == 0) {
        if (!type.isRepeated() || pages.isIndexed() || !pages.hasNext()) {
          break;
        }
        nextPage(nextRow);
      } else if (buffer.rowCount() == limit && slots.atRowStart()) {
        break;
      } else {
        // Once the bytes are used up, only the row that has begun is finished.
        int before = buffer.rowCount();
        slots.read(buffer, limit - before, buffer.byteSize() < bytes ? bytes : Integer.MAX_VALUE);
        nextRow += buffer.rowCount() - before;
        limit = buffer.byteSize() < bytes ? limit : buffer.rowCount();
      }
    }
    requireEnd(nextRow, slots.remaining());
    ColumnVector vector = buffer.finish();
    allowance.spend(buffer.byteSize() + (long) vector.size() * (READ_COST + slots.slotCost()));
    return vector;
  }

  private void skipTo(long row) throws IOException {
    // A flat column's page ends at a known row, and the page after it needs no index.
    long pageEnd = nextRow + (type.isRepeated() ? 0 : slots.remaining());
    if (row > nextRow && row >= pageEnd) {
      long landed = row > pageEnd || pages.isIndexed() ? pages.jumpTo(row) : -1;
      if (landed >= 0 || (!type.isRepeated() && !slots.carriesOver())) {
        slots.abandon();
        jumped = landed >= 0;
        nextRow = landed >= 0 ? landed : pageEnd;
      }
    }
    while (true) {
      if (slots.remaining() == 0) {
        nextPage(row);
      } else if (nextRow == row && slots.atRowStart()) {
        return;
      } else {
        Interrupts.check();
        int before = slots.remaining();
        nextRow += slots.skip((int) Math.min(row - nextRow, LONGEST_SKIP));
        allowance.spend((long) (before - slots.remaining()) * slots.slotCost());
      }
    }
  }

  /** Starts the next page, or passes one that cannot hold the row. */
  private void nextPage(long row) throws IOException {
    Interrupts.check();
    if (!pages.isIndexed() && passesUnread(pages.peek(), row)) {
      return;
    }
    opener.expand(allowance.payFor(pages.next(nextRow, true)));
    if (jumped && checksRowCounts) {
      allowance.spend(READ_COST * (long) opener.slotCount());
      if (!pages.listsRows(opener.countRows())) {
        throw pages.misindexed();
      }
    }
    jumped = false;
    pageHasCodes = opener.open(slots);
    counters.add(Counters.Count.STANDARD_PAGES, 1);
    if ((nextRow == 0 || pages.isIndexed()) && slots.remaining() > 0 && !slots.atRowStart()) {
      throw pages.isIndexed()
          ? pages.misindexed()
          : new CorruptDataException(
              Places.PAGE, "the page starts in the middle of a row, where it must not");
    }
  }

  private boolean passesUnread(PageFrame frame, long row) throws IOException {
    if (frame.isDictionary()) {
      if (!pages.isAtStart()) {
        throw new CorruptDataException(
            Places.COLUMN, "the chunk has a dictionary page after its first page");
      }
      opener.dictionary();
      return true;
    }
    if (frame.header().type == PageType.INDEX_PAGE) {
      pages.skip();
      return true;
    }
    boolean before = !type.isRepeated() && nextRow + frame.valueCount() <= row;
    if (before
        && pages.headersSuffice()
        && PageOpener.encodingOf(frame.header()) != Encoding.DELTA_BYTE_ARRAY) {
      nextRow += frame.valueCount();
      pages.skip();
      return true;
    }
    return false;
  }
}
