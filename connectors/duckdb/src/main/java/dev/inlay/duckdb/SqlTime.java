package dev.inlay.duckdb;

/**
 * A date, time or timestamp as a parameter, just as DuckDB stores it.
 *
 * @param count days for a date, nanoseconds for the types that end in NS, and else microseconds
 */
public record SqlTime(Type type, long count) {
  /** The type in SQL. */
  public enum Type {
    DATE,
    TIME,
    TIME_NS,
    TIMESTAMP,
    TIMESTAMP_NS,
    TIMESTAMPTZ,
    TIMESTAMPTZ_NS
  }
}
