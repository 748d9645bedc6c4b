package dev.inlay.parquet.internal.scan;

import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.io.BlockCache;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.OpenFile;
import dev.inlay.parquet.internal.read.RowGroupChunks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Turns the extents that a row group needs into few requests. A request may take in a short gap,
 * such as a small column that is not needed, but never a pruned page or a dual file's other copy.
 */
final class RequestMerger {
  static final int LARGEST_REQUEST = 4 << 20;
  private static final int LARGEST_GAP = 128 << 10;

  private final long fileLength;
  private final RowRanges closed = new RowRanges();

  RequestMerger(OpenFile file, int rowGroup, List<Chunk> read) {
    fileLength = file.storage().length();
    List<Extent> barriers = new ArrayList<>(RowGroupChunks.unusedCopies(file, rowGroup));
    read.forEach(chunk -> barriers.add(chunk.extent()));
    sorted(barriers).forEach(barrier -> closed.add(barrier.offset(), barrier.end()));
  }

  /** Leaves out what the cache has, and what lies outside the file. */
  List<Extent> merge(List<Extent> wanted, BlockCache cache) {
    List<Extent> joined = new ArrayList<>();
    for (Extent extent : sorted(wanted)) {
      int last = joined.size() - 1;
      if (last >= 0 && canBridge(joined.get(last).end(), extent.offset())) {
        long start = joined.get(last).offset();
        joined.set(last, new Extent(start, Math.max(joined.get(last).end(), extent.end()) - start));
      } else {
        joined.add(extent);
      }
    }
    List<Extent> requests = new ArrayList<>();
    for (Extent extent : joined) {
      for (Extent missing : cache.missing(extent)) {
        for (long at = missing.offset(); at < missing.end(); at += LARGEST_REQUEST) {
          requests.add(new Extent(at, Math.min(LARGEST_REQUEST, missing.end() - at)));
        }
      }
    }
    return requests;
  }

  private boolean canBridge(long start, long end) {
    return end <= start || (end - start <= LARGEST_GAP && closed.count(start, end) == 0);
  }

  private List<Extent> sorted(List<Extent> extents) {
    return extents.stream()
        .filter(
            it -> it.offset() >= 0 && it.length() > 0 && it.length() <= fileLength - it.offset())
        .sorted(Comparator.comparingLong(Extent::offset))
        .toList();
  }
}
