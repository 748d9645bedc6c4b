package dev.inlay.parquet.foreign;

import java.util.List;

/**
 * Whole rows of one column. The decoder's {@code page} is {@code inline} and then each range,
 * expanded, with nothing between them. Pages may share ranges, and columns whose pages are alike in
 * both are read once for all of them.
 *
 * @param slots pairs of levels: the rows, unless the column repeats. An empty list takes one.
 * @param nulls the slots without a value
 * @param valueBytes the size of the values together for BYTE_ARRAY, otherwise 0
 * @param inline bytes that the Parquet file itself stores, such as how many rows to pass over
 */
public record ForeignPage(
    int rows, int slots, int nulls, int valueBytes, byte[] inline, List<ForeignRange> ranges) {
  public ForeignPage {
    ranges = List.copyOf(ranges);
  }

  /** A page with one value of a fixed width in each row. */
  public static ForeignPage flat(int rows, byte[] inline, List<ForeignRange> ranges) {
    return new ForeignPage(rows, rows, 0, 0, inline, ranges);
  }
}
