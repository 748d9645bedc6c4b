package dev.inlay.cli.rows;

import dev.inlay.cli.Text;
import java.util.Locale;

/** A number already spelled with its unit, which a table aligns like any other number. */
public record Figure(String text) {
  public static Figure size(long bytes) {
    return new Figure(Text.size(bytes));
  }

  public static Figure count(long count) {
    return new Figure(String.format(Locale.ROOT, "%,d", count));
  }

  @Override
  public String toString() {
    return text;
  }
}
