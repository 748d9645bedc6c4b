package dev.inlay.duckdb;

import dev.inlay.parquet.ScanStats;
import java.util.concurrent.atomic.LongAdder;

/** What a database's {@code read_inlay} calls have read, added to as each row group ends. */
public final class ReadCounters {
  private final LongAdder bytesRead = new LongAdder();
  private final LongAdder sandboxPages = new LongAdder();
  private final LongAdder standardPages = new LongAdder();
  private final LongAdder fallbacks = new LongAdder();
  private final LongAdder filesRead = new LongAdder();

  ReadCounters() {}

  void addFiles(int files) {
    filesRead.add(files);
  }

  /** Files that finished scans opened for their rows, and not only for their schema. */
  public long filesRead() {
    return filesRead.sum();
  }

  void add(ScanStats stats) {
    bytesRead.add(stats.bytesRead());
    sandboxPages.add(stats.sandboxPages());
    standardPages.add(stats.standardPages());
    fallbacks.add(stats.fallbacks());
  }

  /** Bytes that scans fetched from storage, with each file's footer once. */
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
