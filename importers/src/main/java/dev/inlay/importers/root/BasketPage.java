package dev.inlay.importers.root;

import dev.inlay.importers.root.RecordContent.Block;
import dev.inlay.parquet.foreign.ForeignPage;
import dev.inlay.parquet.foreign.ForeignRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Builds one page: a directory of runs of entries, bytes that are copied, and ranges. */
final class BasketPage {
  // The decoder's numbers for the kinds of run.
  private static final int STRIDED = 0;
  private static final int OFFSETS = 1;
  private static final int COUNTED = 2;

  // A page is the unit of pruning, and is in memory while its column is read. It also has a cost in
  // the Parquet file, so baskets that compress well make longer pages.
  private static final int LEAST_SIZE = 64 << 10;
  private static final int LEAST_STORED = 16 << 10;
  private static final int AMPLE_SIZE = 256 << 10;
  private static final int AMPLE_RANGES = 1024;

  // A few bytes of large blocks, such as an entry that lies across two, are copied.
  private static final int LARGE_BLOCKS = 1 << 20;
  private static final int COPIED_SHARE = 256;

  /** A position among the copied bytes, or among the ranges that follow them. */
  private record Spot(boolean isCopied, int at) {
    Spot plus(int bytes) {
      return new Spot(isCopied, at + bytes);
    }
  }

  /** The table is unused for a strided run, and {@code size} is then that of one entry. */
  private record EntryRun(Spacing spacing, int rows, Spot data, int size, Spot table) {}

  private final EntryTally tally;
  private final List<EntryRun> runs = new ArrayList<>();
  private final Varints copied = new Varints();
  private final List<ForeignRange> ranges = new ArrayList<>();
  private final List<Integer> rangeStarts = new ArrayList<>();
  private int rangesSize;
  private long rangesStored;

  BasketPage(EntryLayout layout) {
    this.tally = new EntryTally(layout);
  }

  boolean isEmpty() {
    return runs.isEmpty();
  }

  long decodedSize() {
    return tally.decodedSize();
  }

  boolean isFull() {
    long size = Math.max((long) rangesSize + copied.size(), tally.rows());
    return size >= AMPLE_SIZE
        || ranges.size() >= AMPLE_RANGES
        || (size >= LEAST_SIZE && rangesStored >= LEAST_STORED);
  }

  /**
   * Adds the entries that lie between two positions of a basket.
   *
   * @param first the first of them, counted within {@code spacing}
   */
  void add(Basket basket, Spacing spacing, int first, int from, int to, EntryTally entries)
      throws IOException {
    int rows = entries.rows();
    tally.add(entries);
    Spot data = place(basket.content(), from, to);
    if (rows == 1 || from == to || spacing instanceof Spacing.Strided) {
      addStrided(rows, data, (to - from) / rows);
    } else if (spacing instanceof Spacing.Counted counted) {
      int end = counted.countAt(first + rows - 1) + counted.countSize();
      Spot counts = place(counted.counts(), counted.countAt(first), end);
      runs.add(new EntryRun(spacing, rows, data, to - from, counts));
    } else {
      int start = basket.tableAt() + first * Integer.BYTES;
      Spot offsets = place(basket.content(), start, start + rows * Integer.BYTES);
      runs.add(new EntryRun(spacing, rows, data, to - from, offsets));
    }
  }

  private void addStrided(int rows, Spot data, int size) {
    EntryRun last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last != null
        && last.spacing() instanceof Spacing.Strided
        && last.size() == size
        && last.data().plus(last.rows() * size).equals(data)) {
      runs.set(
          runs.size() - 1,
          new EntryRun(last.spacing(), last.rows() + rows, last.data(), size, last.data()));
    } else {
      runs.add(new EntryRun(new Spacing.Strided(rows, size), rows, data, size, data));
    }
  }

  /** Makes some bytes of a record part of the page, and says where they are. */
  private Spot place(RecordContent content, int from, int to) throws IOException {
    if (from == to) {
      return new Spot(true, 0);
    }
    List<Block> blocks = content.cover(from, to);
    List<ForeignRange> needed = blocks.stream().map(Block::range).toList();
    int index = Collections.lastIndexOfSubList(ranges, needed);
    long size = needed.stream().mapToLong(ForeignRange::size).sum();
    if (blocks.isEmpty() || (index < 0 && size > LARGE_BLOCKS && to - from < size / COPIED_SHARE)) {
      var spot = new Spot(true, copied.size());
      copied.add(content.read(from, to));
      return spot;
    }
    if (index < 0) {
      boolean continues = !ranges.isEmpty() && ranges.get(ranges.size() - 1).equals(needed.get(0));
      index = ranges.size() - (continues ? 1 : 0);
      for (ForeignRange range : needed.subList(continues ? 1 : 0, needed.size())) {
        ranges.add(range);
        rangeStarts.add(rangesSize);
        rangesSize += range.size();
        rangesStored += range.length();
      }
    }
    return new Spot(false, rangeStarts.get(index) + from - blocks.get(0).start());
  }

  ForeignPage finish() {
    var directory = new Varints();
    runs.forEach(run -> write(run, directory));
    var inline = new Varints().add(directory.size());
    inline.add(ByteBuffer.wrap(directory.toArray())).add(ByteBuffer.wrap(copied.toArray()));
    return new ForeignPage(
        tally.rows(),
        (int) tally.slots(),
        (int) tally.nulls(),
        (int) tally.stringBytes(),
        inline.toArray(),
        ranges);
  }

  private void write(EntryRun run, Varints out) {
    int data = position(run.data());
    if (run.spacing() instanceof Spacing.Counted counted) {
      out.add(COUNTED).add(run.rows()).add(data).add(counted.base()).add(counted.itemSize());
      out.add(position(run.table())).add(counted.countStride()).add(counted.countSize());
    } else if (run.spacing() instanceof Spacing.ByOffsets) {
      out.add(OFFSETS).add(run.rows()).add(data).add(run.size()).add(position(run.table()));
    } else {
      out.add(STRIDED).add(run.rows()).add(data).add(run.size());
    }
  }

  private int position(Spot spot) {
    return spot.at() + (spot.isCopied() ? 0 : copied.size());
  }
}
