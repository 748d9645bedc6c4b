package dev.inlay.spark.internal.read;

import dev.inlay.parquet.ScanStats;

/** What a scan counts. */
public enum Counter {
  BYTES_READ("inlayBytesRead", "bytes read"),
  SANDBOX_PAGES("inlaySandboxPages", "pages decoded in the sandbox"),
  STANDARD_PAGES("inlayStandardPages", "standard pages decoded"),
  FALLBACKS("inlayFallbacks", "fallbacks to standard pages");

  private final String key;
  private final String description;

  Counter(String key, String description) {
    this.key = key;
    this.description = description;
  }

  public String key() {
    return key;
  }

  public String description() {
    return description;
  }

  public long of(ScanStats stats) {
    return switch (this) {
      case BYTES_READ -> stats.bytesRead();
      case SANDBOX_PAGES -> stats.sandboxPages();
      case STANDARD_PAGES -> stats.standardPages();
      case FALLBACKS -> stats.fallbacks();
    };
  }
}
