package dev.inlay.parquet.internal.read;

import dev.inlay.parquet.internal.io.Storage;

/**
 * Decides how far to read ahead in a chunk whose pages are taken one after the other. That is never
 * further than the run has come, so at most half of what is read is wasted.
 */
final class PageRun {
  /** After so many pages in a row, the next ones are likely to be wanted too. */
  private static final int LEAST_PAGES = 4;

  private static final int MOST_AHEAD = 256 << 10;

  private final Storage storage;
  private final int mostAhead;
  private int pages;
  private long start;
  private long end;

  /** The chunk may hold so many bytes of pages that are not wanted yet. */
  PageRun(Storage storage, int room) {
    this.storage = storage;
    this.mostAhead = Math.min(MOST_AHEAD, room);
  }

  /** Takes the page that is about to be read, and returns how many bytes should come with it. */
  int aheadOf(long offset, long length) {
    if (offset != end) {
      start = offset;
      pages = 0;
    }
    end = offset + length;
    pages++;
    return pages > LEAST_PAGES && storage.prefersRuns()
        ? (int) Math.min(mostAhead, offset - start)
        : 0;
  }
}
