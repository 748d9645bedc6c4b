package dev.inlay.importers.root;

import dev.inlay.importers.root.Element.Storage;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Float16_t and Double32_t, whose stored form a {@code [low,high,bits]} in their title sets. */
final class PackedFloats {
  private static final Pattern RANGE =
      Pattern.compile("\\[([^\\[\\],]*+),([^\\[\\],]*+)(?:,([^\\[\\],]*+))?]");
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)(e[+-]?\\d++)?");
  private static final int MOST_MANTISSA_BITS = 14;
  private static final int USUAL_MANTISSA_BITS = 12;

  private PackedFloats() {}

  static Element of(boolean isDouble, String title) throws UnreadableBranch {
    PrimitiveTypeName type = isDouble ? PrimitiveTypeName.DOUBLE : PrimitiveTypeName.FLOAT;
    Matcher range = RANGE.matcher(title.toLowerCase(Locale.ROOT).replace(" ", ""));
    boolean ranged = range.find();
    double low = ranged ? number(range.group(1), title) : 0;
    double high = ranged ? number(range.group(2), title) : 0;
    int bits = ranged && range.group(3) != null ? (int) number(range.group(3), title) : 0;
    if (bits < 2 || bits > Integer.SIZE) {
      bits = Integer.SIZE;
    }
    if (low < high) {
      return new Element(Storage.SCALED, type, null, 0, (high - low) / (1L << bits), low);
    }
    if (bits <= MOST_MANTISSA_BITS) {
      return new Element(Storage.TRUNCATED, type, null, bits, 0, 0);
    }
    if (low != 0) {
      throw unknown(title);
    }
    return isDouble
        ? Element.of(Storage.WIDENED, type, null)
        : new Element(Storage.TRUNCATED, type, null, USUAL_MANTISSA_BITS, 0, 0);
  }

  private static double number(String text, String title) throws UnreadableBranch {
    if (DECIMAL.matcher(text).matches()) {
      return Double.parseDouble(text);
    }
    int sign = text.startsWith("-") ? -1 : 1;
    return sign
        * switch (text.replaceFirst("^[+-]", "")) {
          case "pi" -> Math.PI;
          case "2pi", "2*pi", "twopi" -> 2 * Math.PI;
          case "pi/2" -> Math.PI / 2;
          case "pi/4" -> Math.PI / 4;
          default -> throw unknown(title);
        };
  }

  private static UnreadableBranch unknown(String title) {
    return new UnreadableBranch("its floats are packed into a range of unknown form: " + title);
  }
}
