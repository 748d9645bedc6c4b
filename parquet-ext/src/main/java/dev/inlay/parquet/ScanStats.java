package dev.inlay.parquet;

/**
 * What a scan has done so far. Each skipped row counts for the first stage that ruled it out.
 *
 * @param rows the rows returned
 * @param bytesRead the bytes fetched from storage, with those that opening the file took
 * @param sandboxPages the opaque pages handed to a decoder
 * @param standardPages the standard data pages read
 * @param fallbacks the embedded chunks of a dual file that were given up for their standard copy
 * @param rowsSkippedByStatistics rows ruled out by their row group's statistics
 * @param rowsSkippedByFilter rows ruled out by their values, whose other columns were not decoded
 */
public record ScanStats(
    long rows,
    long bytesRead,
    long sandboxPages,
    long standardPages,
    long fallbacks,
    long rowsSkippedByStatistics,
    long rowsSkippedByPageIndex,
    long rowsSkippedByBloomFilters,
    long rowsSkippedByDictionaries,
    long rowsSkippedByFilter) {
  public static final ScanStats NONE = new ScanStats(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  /** The totals of two scans. */
  public ScanStats plus(ScanStats other) {
    return new ScanStats(
        rows + other.rows,
        bytesRead + other.bytesRead,
        sandboxPages + other.sandboxPages,
        standardPages + other.standardPages,
        fallbacks + other.fallbacks,
        rowsSkippedByStatistics + other.rowsSkippedByStatistics,
        rowsSkippedByPageIndex + other.rowsSkippedByPageIndex,
        rowsSkippedByBloomFilters + other.rowsSkippedByBloomFilters,
        rowsSkippedByDictionaries + other.rowsSkippedByDictionaries,
        rowsSkippedByFilter + other.rowsSkippedByFilter);
  }
}
