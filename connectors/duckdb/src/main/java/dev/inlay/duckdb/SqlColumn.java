package dev.inlay.duckdb;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.regex.Pattern;

/** A column, and its type as DuckDB spells it. */
public record SqlColumn(String name, String type) {
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|'[^']*'");

  /** DuckDB's export drops the offset of the first and wraps large values of the second. */
  private static final Pattern NOT_IN_ARROW =
      Pattern.compile("\\b(TIME WITH TIME ZONE|UHUGEINT)\\b");

  /** Whether the name of the type, or of one inside it, matches. */
  public boolean holds(Pattern typeNames) {
    return typeNames.matcher(QUOTED.matcher(type).replaceAll("")).find();
  }

  void requireArrowType() throws SQLException {
    if (holds(NOT_IN_ARROW)) {
      throw new SQLFeatureNotSupportedException(
          "column %s: Arrow has no type for %s; cast it to VARCHAR".formatted(name, type));
    }
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
