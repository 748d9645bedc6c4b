package dev.inlay.parquet.internal.read;

import dev.inlay.parquet.ScanStats;
import java.util.concurrent.atomic.AtomicLongArray;

/** The running counts of one scan, shared by its threads. */
public final class Counters {
  public enum Count {
    ROWS,
    BYTES_READ,
    SANDBOX_PAGES,
    STANDARD_PAGES,
    FALLBACKS,
    SKIPPED_BY_STATISTICS,
    SKIPPED_BY_PAGE_INDEX,
    SKIPPED_BY_BLOOM_FILTERS,
    SKIPPED_BY_DICTIONARIES,
    SKIPPED_BY_FILTER
  }

  private final AtomicLongArray counts = new AtomicLongArray(Count.values().length);

  @SuppressWarnings("EnumOrdinal")
  public void add(Count count, long amount) {
    counts.addAndGet(count.ordinal(), amount);
  }

  @SuppressWarnings("EnumOrdinal")
  public long get(Count count) {
    return counts.get(count.ordinal());
  }

  public ScanStats snapshot(OpenFile file) {
    return new ScanStats(
        get(Count.ROWS),
        get(Count.BYTES_READ) + file.sharedBytesRead(),
        get(Count.SANDBOX_PAGES),
        get(Count.STANDARD_PAGES),
        get(Count.FALLBACKS),
        get(Count.SKIPPED_BY_STATISTICS),
        get(Count.SKIPPED_BY_PAGE_INDEX),
        get(Count.SKIPPED_BY_BLOOM_FILTERS),
        get(Count.SKIPPED_BY_DICTIONARIES),
        get(Count.SKIPPED_BY_FILTER));
  }
}
