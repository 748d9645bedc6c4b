package dev.inlay.importers.root;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Chooses where row groups end. A basket that lies across such an end is read for both groups, so
 * an end waits for a row where those baskets are few, which one of ROOT's clusters offers.
 */
final class RowGroupCuts {
  private static final long LEAST_BYTES = 32 << 20;

  /** Keeps what each chunk adds to the Parquet file under half a percent. */
  private static final long LEAST_BYTES_PER_BRANCH = 64 << 10;

  private static final int READ_TWICE_SHARE = 32;
  private static final long MOST_BYTES = 512 << 20;
  private static final long AMPLE_ROWS = 1 << 24;
  private static final long MOST_ROWS = 1 << 28;

  /** Before a branch's first basket, the index is -1. */
  private record OpenBasket(BasketList list, int index) {
    long end() {
      return list.firstEntry(index + 1);
    }

    long length() {
      return index < 0 ? 0 : list.length(index);
    }
  }

  private RowGroupCuts() {}

  /** The rows in each group, for branches that all have {@code entries}. */
  static List<Long> of(List<BasketList> branches, long entries) {
    long leastBytes = Math.max(LEAST_BYTES, branches.size() * LEAST_BYTES_PER_BRANCH);
    var open = new PriorityQueue<>(Comparator.comparingLong(OpenBasket::end));
    branches.forEach(list -> open.add(new OpenBasket(list, -1)));
    List<Long> rows = new ArrayList<>();
    long start = 0;
    long whole = 0;
    long across = 0;
    for (long row = 0; row < entries && !open.isEmpty(); row = open.element().end()) {
      long starting = 0;
      while (open.element().end() == row) {
        OpenBasket ended = open.remove();
        whole += ended.length();
        across -= ended.length();
        var next = new OpenBasket(ended.list(), ended.list().indexOf(row));
        starting += next.length();
        open.add(next);
      }
      boolean isDue = whole >= leastBytes || row - start >= AMPLE_ROWS;
      boolean isCheap = across <= whole / READ_TWICE_SHARE;
      if (isDue && (isCheap || whole >= MOST_BYTES || row - start >= MOST_ROWS)) {
        rows.add(row - start);
        start = row;
        whole = 0;
      }
      across += starting;
    }
    if (start < entries) {
      rows.add(entries - start);
    }
    return rows;
  }
}
