package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.Place;
import dev.inlay.pages.RecordTooLargeException;
import dev.inlay.pages.VectorBuilder;
import java.util.function.Consumer;

/** Regroups vectors into pages. The cuts depend on the rows alone, not on how they were batched. */
final class PageCutter {
  private final ChunkOptions options;
  private final Consumer<ColumnVector> pages;
  private final VectorBuilder page;
  private long rows;

  PageCutter(ColumnType type, ChunkOptions options, Consumer<ColumnVector> pages) {
    this.options = options;
    this.pages = pages;
    this.page = new VectorBuilder(type);
  }

  long bufferedBytes() {
    return page.byteSize();
  }

  void append(ColumnVector vector) throws RecordTooLargeException {
    requireSmallRows(vector);
    appendPage(vector);
  }

  /** For rows that another cutter has taken. */
  void appendPage(ColumnVector vector) {
    for (int slot = 0, row = 0; row < vector.rowCount(); ) {
      int count =
          (int) Math.min(vector.rowCount() - row, options.pageRows() - rows % options.pageRows());
      int end = vector.skipRows(slot, count);
      long room = options.pageBytes() - page.byteSize();
      boolean full = vector.byteSize(slot, end) > room;
      if (full) {
        count = page.rowCount() == 0 ? 1 : 0;
        end = vector.skipRows(slot, count);
        while (end < vector.size() && vector.byteSize(slot, vector.skipRows(end, 1)) <= room) {
          end = vector.skipRows(end, 1);
          count++;
        }
      }
      page.addSlots(vector, slot, end);
      slot = end;
      row += count;
      rows += count;
      if (full || rows % options.pageRows() == 0) {
        flush();
      }
    }
  }

  void flush() {
    if (page.rowCount() > 0) {
      pages.accept(page.view());
      page.clear();
    }
  }

  private static void requireSmallRows(ColumnVector vector) throws RecordTooLargeException {
    for (int slot = 0; vector.byteSize(slot, vector.size()) > PageEnvelope.MAX_DECODED_BYTES; ) {
      int end = vector.skipRows(slot, 1);
      long size = vector.byteSize(slot, end);
      if (size > PageEnvelope.MAX_DECODED_BYTES) {
        throw new RecordTooLargeException(
            new Place("embedded page"),
            "a row of " + size + " bytes is past the limit of " + PageEnvelope.MAX_DECODED_BYTES);
      }
      slot = end;
    }
  }
}
