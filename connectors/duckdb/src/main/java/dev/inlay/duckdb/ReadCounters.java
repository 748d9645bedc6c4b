package dev.inlay.duckdb;

import dev.inlay.parquet.ScanStats;
import java.util.concurrent.atomic.LongAdder;

/** What a database's {@code read_inlay} calls have read, added to as each row group ends. */
public final class ReadCounters {
  private final LongAdder bytesRead = new LongAdder();
  private final LongAdder sandboxPages = new LongAdder();
  private final LongAdder standardPages = new LongAdder();
  private final LongAdder fallbacks = new LongAdder();

  ReadCounters() {}

  /** Every scan of a file counts the bytes that opening it took, so those are left out. */
  void add(ScanStats stats, long openingBytes) {
    bytesRead.add(stats.bytesRead() - openingBytes);
    sandboxPages.add(stats.sandboxPages());
    standardPages.add(stats.standardPages());
    fallbacks.add(stats.fallbacks());
  }

  /** Bytes of column chunks fetched from storage, without the footers. */
  public long bytesRead() {
    return bytesRead.sum();
  }

  /** Pages that a file's own decoder decoded. */
  public long sandboxPages() {
    return sandboxPages.sum();
  }

  public long standardPages() {
    return standardPages.sum();
  }

  /** Chunks of dual files that were read from standard pages as a decoder failed or was refused. */
  public long fallbacks() {
    return fallbacks.sum();
  }
}
