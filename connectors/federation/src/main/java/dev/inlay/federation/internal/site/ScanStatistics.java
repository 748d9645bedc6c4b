package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import java.util.List;

/** What a source knows of a table, for each of a scan's columns. All of it is approximate. */
public record ScanStatistics(double rows, List<Values> columns) {
  /** How many different values a column has, and how long one is as text. */
  public record Values(double distinct, double length) {}

  /** The length to expect where nothing is known but the type. */
  public static double usualLength(DuckType type) {
    return switch (type.kind()) {
      case BOOLEAN -> 1;
      case DATE, TIME -> 10;
      case TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS -> 22;
      case UUID -> 36;
      case FLOAT, DOUBLE -> 14;
      default -> type.isExact() ? Math.min(type.digits(), 6 + type.scale()) : 30;
    };
  }
}
