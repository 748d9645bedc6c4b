package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a source's decimals are read that may have more digits than DuckDB's. A value that does not
 * fit is never rounded: its reading makes the server fail with a mark in the message.
 *
 * @param setting a scale, {@code text}, or null for the default
 */
public record WideDecimals(String source, @Nullable String setting) {
  /** Leaves room for a product of three. */
  private static final int USUAL_SCALE = 9;

  private static final int LARGEST_KEPT_SCALE = 18;
  private static final Pattern MARK = Pattern.compile("inlay_unfit (\\w+) (\\w+) (\\d+);");

  public WideDecimals {
    if (setting != null && !setting.matches("text|[12]?\\d|3[0-7]")) {
      throw new IllegalArgumentException(source + ".wide-decimals is a scale below 38, or text");
    }
  }

  /** The type for a column, or null if it is read as text. */
  @Nullable DuckType type(int declaredScale) {
    if ("text".equals(setting)) {
      return null;
    }
    int usual = declaredScale <= LARGEST_KEPT_SCALE ? declaredScale : USUAL_SCALE;
    return DuckType.decimal(
        DuckType.MOST_DIGITS, setting == null ? usual : Integer.parseInt(setting));
  }

  /** A constant in either server's SQL. */
  String mark(String column, DuckType type) {
    return "'inlay_unfit %s %s %s;'".formatted(source, column.replaceAll("\\W", "_"), type.scale());
  }

  /** What a server's message means, or null if it has no mark. */
  static @Nullable String explanation(String message) {
    Matcher mark = MARK.matcher(message);
    return mark.find()
        ? ("source %1$s: a value of %2$s does not fit DECIMAL(38,%3$s);"
                + " set %1$s.wide-decimals to another scale, or to text")
            .formatted(mark.group(1), mark.group(2), mark.group(3))
        : null;
  }
}
