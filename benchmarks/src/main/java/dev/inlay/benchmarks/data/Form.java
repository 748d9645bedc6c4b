package dev.inlay.benchmarks.data;

import java.util.Locale;

/** The files that Inlay reads in a comparison: its own, and two controls. */
public enum Form {
  /** The default layout. */
  DUAL,
  COMPACT,
  /** Compact, with {@code --optimize size}. */
  SMALL,
  /** parquet-java's Zstandard file, which shows how much of a gain is the reader's. */
  STANDARD,
  /** Each leaf's smallest standard encoding at Zstandard level 9: what Parquet can do unaided. */
  TUNED;

  /** The name of the contender that reads this form with Inlay. */
  public String contender() {
    return "inlay-" + name().toLowerCase(Locale.ROOT);
  }
}
