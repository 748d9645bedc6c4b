package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stored value that DuckDB's type cannot hold. It is never rounded or taken for NULL: the
 * column's reading makes the server fail with a mark in the message.
 */
final class UnfitValue {
  private static final String NAN = "nan";
  private static final String NO_DATE = "date";
  private static final Pattern MARK = Pattern.compile("inlay_unfit (\\w+) (\\w+) (\\w+);");

  private final String source;
  private final String column;

  UnfitValue(String source, String column) {
    this.source = source;
    this.column = column.replaceAll("\\W", "_");
  }

  String tooWideFor(DuckType type) {
    return mark(String.valueOf(type.scale()));
  }

  String nan() {
    return mark(NAN);
  }

  String noDate() {
    return mark(NO_DATE);
  }

  /** A constant in either server's SQL. */
  private String mark(String fault) {
    return "'inlay_unfit %s %s %s;'".formatted(source, column, fault);
  }

  /** What a server's message means, or null if it has no mark. */
  static @Nullable String explanation(String message) {
    Matcher mark = MARK.matcher(message);
    if (!mark.find()) {
      return null;
    }
    String fault =
        switch (mark.group(3)) {
          case NAN -> "is NaN, which DuckDB's decimals lack; read a view that replaces it";
          case NO_DATE -> "is a day that no calendar has; read a view that replaces it";
          default ->
              "does not fit DECIMAL(38,%s); set %s.wide-decimals to another scale, or to text"
                  .formatted(mark.group(3), mark.group(1));
        };
    return "source %s: a value of %s %s".formatted(mark.group(1), mark.group(2), fault);
  }
}
