package dev.inlay.parquet.hadoop;

/**
 * How a record reader got its values.
 *
 * @param sandboxPages embedded pages that a decoder read in the sandbox
 * @param fallbacks times that a dual file's standard pages stood in for a failed or refused decoder
 */
public record ReadCounters(long sandboxPages, long fallbacks) {
  static final ReadCounters NONE = new ReadCounters(0, 0);

  ReadCounters plus(long moreSandboxPages, long moreFallbacks) {
    return new ReadCounters(sandboxPages + moreSandboxPages, fallbacks + moreFallbacks);
  }
}
