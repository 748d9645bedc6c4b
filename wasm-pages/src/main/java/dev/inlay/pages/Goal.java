package dev.inlay.pages;

/** What a writer optimizes embedded pages for. Every reader reads the pages of either goal. */
public enum Goal {
  /** Spends some bytes on fast scans, and keeps pages short so that few rows are cheap to find. */
  SPEED,

  /** For cold data: long pages, entropy coding, stronger Zstandard and a wider search. */
  SIZE
}
