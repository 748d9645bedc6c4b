package dev.inlay.parquet.hadoop;

/**
 * How a record reader got its values.
 *
 * @param sandboxPages embedded pages that a decoder read in the sandbox
 * @param fallbacks times that a dual file's standard pages stood in for a failed or refused decoder
 * @param standardPages standard pages that Inlay decoded itself
 * @param stockRows rows of standard files that were left to parquet-java
 */
public record RecordCounters(
    long sandboxPages, long fallbacks, long standardPages, long stockRows) {
  public static final RecordCounters NONE = new RecordCounters(0, 0, 0, 0);

  public RecordCounters plus(RecordCounters more) {
    return new RecordCounters(
        sandboxPages + more.sandboxPages,
        fallbacks + more.fallbacks,
        standardPages + more.standardPages,
        stockRows + more.stockRows);
  }
}
