package dev.inlay.tables.convert;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.SortColumn;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column to sort by, named as in a scan. Nulls come last in both directions. */
public record SortKey(String column, boolean descending) {
  private static final Pattern KEY = Pattern.compile("(?is)\\s*(.+?)(?:\\s+(asc|desc))?\\s*");

  /** Reads a name, with {@code asc} or {@code desc} after it or not. */
  public static SortKey parse(String text) {
    Matcher key = KEY.matcher(text);
    if (text.isBlank() || !key.matches()) {
      throw new IllegalArgumentException("a column to sort by has no name");
    }
    return new SortKey(key.group(1), "desc".equalsIgnoreCase(key.group(2)));
  }

  SortColumn in(Schema schema) {
    List<Column> leaves = schema.resolve(column);
    if (leaves.size() != 1) {
      throw new IllegalArgumentException("cannot sort by " + column + ": name one of its fields");
    }
    return new SortColumn(leaves.get(0), descending);
  }
}
