package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import org.jspecify.annotations.Nullable;

/**
 * How a source's decimals are read that may have more digits than DuckDB's.
 *
 * @param setting a scale, {@code text}, or null for the default
 */
public record WideDecimals(String source, @Nullable String setting) {
  /** Leaves room for a product of three. */
  private static final int USUAL_SCALE = 9;

  private static final int LARGEST_KEPT_SCALE = 18;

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
}
