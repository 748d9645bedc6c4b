package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.internal.PayloadCompression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A chunk's first rows, encoded in pages of one length. Short pages prune better and are quicker to
 * pick rows from, so a longer one must save a tenth of the bytes.
 */
record PageLength(int rows, List<ColumnVector> pages, ChunkDraft draft) {
  private static final int[] FACTORS = {4, 16};
  private static final double MOST_SIZE = 0.9;

  /** About what a file adds to a page's body: its header, and its place in the page index. */
  private static final int BYTES_BESIDE_BODY = 70;

  /** In a smaller body, what every page and every Zstandard frame starts with may be a tenth. */
  private static final int SMALL_BODY = 2048;

  /** Whether longer pages are worth a trial: these are small, or repeat each other's values. */
  boolean mayBeTooShort(ChunkOptions options) {
    if (pages.size() < 2
        || 2 * pages.get(0).byteSize(0, pages.get(0).size()) > options.pageBytes()) {
      return false;
    }
    if (draft.size() < (long) SMALL_BODY * pages.size()) {
      return true;
    }
    List<ColumnVector> first = pages.subList(0, Math.min(pages.size(), FACTORS[1]));
    return compressedSize(cut(first, rows * FACTORS[1], options))
        < MOST_SIZE * compressedSize(first);
  }

  /** About what Zstandard makes of the pages' values. */
  static long compressedSize(List<ColumnVector> pages) {
    long size = 0;
    for (ColumnVector page : pages) {
      size += PayloadCompression.farReachingSize(page.data(), page.dataOffset(), page.dataLength());
    }
    return size;
  }

  /** This length or a longer one. Ends the drafts. */
  PageLength best(ChunkOptions options, Function<List<ColumnVector>, ChunkDraft> encoder) {
    PageLength best = this;
    int tried = pages.size();
    for (int factor : FACTORS) {
      List<ColumnVector> longer = cut(pages, rows * factor, options);
      if (longer.size() < tried) {
        tried = longer.size();
        var trial = new PageLength(rows * factor, longer, encoder.apply(longer));
        best = trial.size() <= MOST_SIZE * best.size() ? trial : best;
      }
    }
    return best;
  }

  private long size() {
    return draft.finishedSize() + (long) BYTES_BESIDE_BODY * pages.size();
  }

  private static List<ColumnVector> cut(List<ColumnVector> pages, int rows, ChunkOptions options) {
    var longer = new ArrayList<ColumnVector>();
    var cutter =
        new PageCutter(
            pages.get(0).type(), options.withPageRows(rows), page -> longer.add(page.copy()));
    pages.forEach(cutter::appendPage);
    cutter.flush();
    return longer;
  }
}
