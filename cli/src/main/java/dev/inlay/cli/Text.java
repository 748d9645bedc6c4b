package dev.inlay.cli;

import java.util.HexFormat;
import java.util.Locale;

/** Text for people to read. */
public final class Text {
  private static final String[] SIZE_UNITS = {"kB", "MB", "GB", "TB", "PB"};

  private Text() {}

  /** Whether a character can move the cursor, start an escape sequence or reorder a line. */
  public static boolean isControl(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }

  /** Replaces each control character with a visible escape. */
  public static String printable(String text) {
    int first = 0;
    while (first < text.length() && !isControl(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder result = new StringBuilder().append(text, 0, first);
    for (int i = first; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (character) {
        case '\n' -> result.append("\\n");
        case '\r' -> result.append("\\r");
        case '\t' -> result.append("\\t");
        default -> {
          if (isControl(character)) {
            result.append("\\u").append(HexFormat.of().toHexDigits(character));
          } else {
            result.append(character);
          }
        }
      }
    }
    return result.toString();
  }

  /** A size in decimal units, such as {@code 147.3 MB}. */
  public static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    double scaled = bytes / 1000.0;
    int unit = 0;
    while (scaled >= 999.95 && unit < SIZE_UNITS.length - 1) {
      scaled /= 1000;
      unit++;
    }
    return String.format(Locale.ROOT, "%.1f %s", scaled, SIZE_UNITS[unit]);
  }

  /** A duration, such as {@code 12.5 ms} or {@code 3.20 s}. */
  public static String duration(double seconds) {
    if (seconds >= 1) {
      return String.format(Locale.ROOT, "%.2f s", seconds);
    }
    return String.format(Locale.ROOT, seconds < 0.01 ? "%.2f ms" : "%.1f ms", seconds * 1000);
  }

  /** A count with its noun, such as {@code 1 row} or {@code 6,001,215 rows}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
