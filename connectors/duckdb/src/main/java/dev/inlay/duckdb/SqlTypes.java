package dev.inlay.duckdb;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Facts about DuckDB's types, by their names. */
final class SqlTypes {
  private static final Pattern EXACT =
      Pattern.compile("U?(?:TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|DECIMAL\\(\\d+, ?(\\d+)\\)");

  private static final Pattern FITS_DOUBLE = Pattern.compile("U?(TINYINT|SMALLINT|INTEGER)|FLOAT");

  private SqlTypes() {}

  /** Whether a type is an integer or a decimal. */
  static boolean isExactNumber(String type) {
    return scale(type) >= 0;
  }

  /** Whether a cast gives the same number or moment, if it does not fail. */
  static boolean castKeepsValue(String from, String to) {
    return switch (to) {
      case "DOUBLE" -> FITS_DOUBLE.matcher(from).matches();
      case "TIMESTAMP" -> from.equals("DATE");
      case "TIMESTAMP_NS" -> from.equals("DATE") || from.equals("TIMESTAMP");
      default -> isExactNumber(from) && scale(to) >= scale(from);
    };
  }

  private static int scale(String type) {
    Matcher exact = EXACT.matcher(type);
    return !exact.matches() ? -1 : exact.group(1) == null ? 0 : Integer.parseInt(exact.group(1));
  }
}
