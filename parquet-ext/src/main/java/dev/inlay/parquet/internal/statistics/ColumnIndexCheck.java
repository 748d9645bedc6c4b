package dev.inlay.parquet.internal.statistics;

import dev.inlay.parquet.internal.filter.ChunkStatistics;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.jspecify.annotations.Nullable;

/** Compares a column index with its pages' values, and keeps the first fault. */
final class ColumnIndexCheck {
  private final ColumnIndex index;
  private final StatisticsCheck statistics;
  private @Nullable String fault;

  ColumnIndexCheck(ColumnIndex index, int pages, StatisticsCheck statistics) {
    this.index = index;
    this.statistics = statistics;
    boolean complete =
        ChunkStatistics.describes(index, pages)
            && (index.getNull_countsSize() == 0 || index.null_counts.size() == pages)
            && (index.getNan_countsSize() == 0 || index.nan_counts.size() == pages);
    fault = complete ? null : "it does not have one entry for each of the " + pages + " pages";
  }

  void checkPage(int page, ValueTally found) {
    String problem = fault == null && found.slots() > 0 ? problem(page, found) : null;
    if (problem != null) {
      fault = "page " + page + ": " + problem;
    }
  }

  private @Nullable String problem(int page, ValueTally found) {
    boolean allNull = found.nullCount() == found.slots();
    if (index.null_pages.get(page) != allNull) {
      return allNull ? "it has only nulls, but is not marked so" : "it is marked as only nulls";
    }
    if (index.getNull_countsSize() > 0
        && !StatisticsCheck.isCount(index.null_counts.get(page), found.nullCount())) {
      return StatisticsCheck.count("null", index.null_counts.get(page), found.nullCount());
    }
    if (index.getNan_countsSize() > 0
        && !statistics.isNanCount(index.nan_counts.get(page), found)) {
      return StatisticsCheck.count("NaN", index.nan_counts.get(page), found.nanCount());
    }
    byte[] min = StatisticsCheck.copy(index.min_values.get(page));
    byte[] max = StatisticsCheck.copy(index.max_values.get(page));
    return statistics.encloses(min, max, found)
        ? null
        : "a value lies outside the minimum and maximum";
  }

  /** The fault, once all pages have been checked. */
  @Nullable String finish(SizeCounts sizes) {
    if (fault != null) {
      return fault;
    }
    if (index.boundary_order != BoundaryOrder.UNORDERED
        && !isOrdered(index, index.boundary_order, statistics::compare)) {
      return "its bounds are not in the order " + index.boundary_order;
    }
    return sizes.agreesWith(index) ? null : "its histograms of levels are wrong";
  }

  /** Whether both the minimums and the maximums ascend, or descend, past the pages of nulls. */
  static boolean isOrdered(ColumnIndex index, BoundaryOrder direction, Comparator<byte[]> order) {
    for (List<ByteBuffer> bounds : List.of(index.min_values, index.max_values)) {
      byte[] previous = null;
      for (int page = 0; page < bounds.size(); page++) {
        if (!index.null_pages.get(page)) {
          byte[] bound = StatisticsCheck.copy(bounds.get(page));
          int step = previous == null ? 0 : order.compare(bound, previous);
          if (direction == BoundaryOrder.ASCENDING ? step < 0 : step > 0) {
            return false;
          }
          previous = bound;
        }
      }
    }
    return true;
  }
}
