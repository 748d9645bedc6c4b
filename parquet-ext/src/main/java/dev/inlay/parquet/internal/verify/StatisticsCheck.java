package dev.inlay.parquet.internal.verify;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.internal.write.Bounds;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Checks that a chunk's statistics and column index hold for its values. */
final class StatisticsCheck {
  private final Column column;
  private final ColumnMetaData metadata;
  private final @Nullable ColumnIndex index;
  private final Bounds chunk;
  private int pages;

  StatisticsCheck(Column column, ColumnMetaData metadata, @Nullable ColumnIndex index) {
    this.column = column;
    this.metadata = metadata;
    this.index = index;
    this.chunk = new Bounds(column.order());
  }

  /** Takes the chunk's next page. */
  void checkPage(ColumnVector values) throws CorruptDataException {
    var page = new Bounds(column.order());
    page.add(values);
    chunk.add(page);
    int at = pages++;
    if (index == null) {
      return;
    }
    boolean allNull = page.nullCount() == page.slots();
    boolean holds =
        at
                < Math.min(
                    index.null_pages.size(),
                    Math.min(index.min_values.size(), index.max_values.size()))
            && index.null_pages.get(at) == allNull
            && isCount(index.null_counts, at, page.nullCount())
            && isCount(index.nan_counts, at, page.nanCount())
            && encloses(bytes(index.min_values.get(at)), bytes(index.max_values.get(at)), page);
    if (!holds) {
      throw new CorruptDataException("the column index does not hold for the page's values");
    }
  }

  void checkChunk() throws CorruptDataException {
    if (index != null && index.null_pages.size() != pages) {
      throw new CorruptDataException("the column index has more pages than the chunk");
    }
    Statistics statistics = metadata.isSetStatistics() ? metadata.statistics : new Statistics();
    boolean bounded = statistics.isSetMin_value() && statistics.isSetMax_value();
    boolean holds =
        metadata.num_values == chunk.slots()
            && (!statistics.isSetNull_count() || statistics.null_count == chunk.nullCount())
            && (!statistics.isSetNan_count() || statistics.nan_count == chunk.nanCount())
            && (!bounded
                || encloses(bytes(statistics.min_value), bytes(statistics.max_value), chunk));
    if (!holds) {
      throw new CorruptDataException("the embedded chunk's statistics do not hold for its values");
    }
  }

  private static boolean isCount(@Nullable List<Long> counts, int page, long found) {
    return counts == null || (page < counts.size() && counts.get(page) == found);
  }

  private boolean encloses(byte[] min, byte[] max, Bounds values) {
    ValueOrder order = column.order();
    byte[] least = values.min();
    byte[] greatest = values.max();
    if (order == null || least == null || greatest == null) {
      return true;
    }
    int width = column.type().width();
    if (order.hasKeys() && (min.length != width || max.length != width)) {
      return false;
    }
    return order.compare(min, least) <= 0 && order.compare(max, greatest) >= 0;
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
