package dev.inlay.parquet.internal.scan;

import dev.inlay.pages.chunk.PageEnvelope;
import dev.inlay.pages.chunk.RangedPages;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.RangeList;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.Original;
import dev.inlay.parquet.internal.read.PageReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The requests that fetch what a wrapped row group needs of its original. */
final class RangePlan {
  /** What lies between two ranges is other columns' data, so little of it is taken along. */
  private static final int LARGEST_GAP = 16 << 10;

  // Planning stops here, and the scan asks for the rest as it goes.
  private static final int MOST_RANGES = 1 << 18;
  private static final long MOST_LIST_BYTES = 64 << 20;

  private RangePlan() {}

  /** In file order, and as many as fit the room. */
  static List<Extent> requests(Original original, List<Chunk> chunks, RowRanges rows, long room)
      throws IOException {
    List<Extent> joined = new ArrayList<>();
    for (Extent range : ranges(original, chunks, rows)) {
      int last = joined.size() - 1;
      if (last >= 0 && range.offset() - joined.get(last).end() <= LARGEST_GAP) {
        long start = joined.get(last).offset();
        joined.set(last, new Extent(start, Math.max(joined.get(last).end(), range.end()) - start));
      } else {
        joined.add(range);
      }
    }
    List<Extent> requests = new ArrayList<>();
    long left = room;
    for (Extent extent : joined) {
      for (long at = extent.offset(); at < extent.end(); at += RequestMerger.LARGEST_REQUEST) {
        long length = Math.min(RequestMerger.LARGEST_REQUEST, extent.end() - at);
        left -= length;
        if (left < 0) {
          return requests;
        }
        requests.add(new Extent(at, length));
      }
    }
    return requests;
  }

  private static List<Extent> ranges(Original original, List<Chunk> chunks, RowRanges rows)
      throws IOException {
    Set<Extent> ranges = new HashSet<>();
    long listBytes = 0;
    for (Chunk chunk : chunks) {
      PageReader pages = chunk.pages();
      while (ranges.size() < MOST_RANGES && listBytes < MOST_LIST_BYTES) {
        StoredPage page = pages.nextStored();
        if (page == null) {
          break;
        }
        byte[] list = isWanted(page, rows) ? RangedPages.listOf(page.body()) : null;
        if (list != null) {
          listBytes += list.length;
          for (ForeignRange range : RangeList.parse(list, original.entry().length()).ranges()) {
            ranges.add(original.locate(range.offset(), range.length()));
          }
        }
      }
    }
    return ranges.stream().sorted(Comparator.comparingLong(Extent::offset)).toList();
  }

  private static boolean isWanted(StoredPage page, RowRanges rows) throws IOException {
    if (!page.frame().embedded() || page.frame().isDictionary()) {
      return false;
    }
    PageEnvelope counts = PageEnvelope.parse(page.body());
    return rows.count(counts.firstRow(), counts.firstRow() + counts.rowCount()) > 0;
  }
}
