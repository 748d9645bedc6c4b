package dev.inlay.parquet;

/** Which kinds of column chunk a file holds. */
public enum Layout {
  /** Standard chunks for every reader, and embedded copies of them for Inlay. */
  DUAL,
  /** Embedded chunks in place of standard ones. Other readers fail on those columns. */
  COMPACT,
  /** Ordinary Parquet. */
  STANDARD
}
