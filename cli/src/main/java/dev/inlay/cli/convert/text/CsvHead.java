package dev.inlay.cli.convert.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The first rows of a CSV file, among which its header is found. */
final class CsvHead {
  static final int MAX_TITLE_ROWS = 20;
  private static final int SAMPLE_ROWS = 200;
  private static final int ROWS_COMPARED = 5;
  private static final Pattern YEAR = Pattern.compile(" *(19|20)\\d\\d *");
  private static final Pattern ADDRESS = Pattern.compile("\\w+://.*|[^@ ]+@[^@ ]+\\.\\w+");

  private final List<CsvRow> rows = new ArrayList<>();
  private final int width;

  CsvHead(CsvDialect.Cursor cursor) throws IOException {
    try {
      for (CsvRow row; rows.size() < SAMPLE_ROWS && (row = cursor.next()) != null; ) {
        rows.add(row);
      }
    } catch (TextException badRow) {
      // The pass over all rows reports it, if this dialect is the one chosen.
      if (rows.stream().allMatch(row -> row.filled() == 0)) {
        throw badRow;
      }
    }
    width = commonestWidth();
  }

  /** How many rows have the commonest number of fields under this dialect; 0 if that is one. */
  static long evenRows(CsvDialect dialect, String text, int skipLines) throws IOException {
    try {
      CsvHead head = new CsvHead(dialect.open(new StringReader(text), skipLines));
      return head.width == 1
          ? 0
          : head.rows.stream().filter(row -> row.width() == head.width).count();
    } catch (TextException malformed) {
      return 0;
    }
  }

  private int commonestWidth() {
    Map<Integer, Long> counts =
        rows.stream()
            .filter(row -> row.filled() > 0)
            .collect(groupingBy(CsvRow::width, LinkedHashMap::new, counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  /** The first row of the table: its header, unless there is none. */
  CsvRow firstRow(TextOptions options, List<String> notes) throws TextException {
    boolean detect = !options.header && !options.noHeader && options.skipLines == null;
    boolean titleAbove = false;
    for (int i = 0; i < rows.size(); i++) {
      CsvRow row = rows.get(i);
      if (options.noHeader ? row.isBlankLine() && width > 1 : row.filled() == 0) {
        continue;
      }
      if (detect && i < MAX_TITLE_ROWS && isTitle(i)) {
        notes.add(
            "skipped line %d, %s, as a title; --header would take it as the header"
                .formatted(row.line(), row.cells().get(0).shown()));
        titleAbove = true;
        continue;
      }
      if (titleAbove && rows.get(i - 1).filled() > 0 && !standsOut(i)) {
        throw new TextException(
            rows.get(i - 1).line(),
            "this could be a title or the header; pass --skip-lines %d for a title, or --delimiter none for one column"
                .formatted(row.line() - 1));
      }
      if (!options.header && !options.noHeader) {
        checkHeader(i);
      }
      return row;
    }
    throw new TextException("is empty");
  }

  private boolean isTitle(int index) {
    CsvRow row = rows.get(index);
    String first = row.cells().get(0).text();
    List<CsvRow> below = rows.subList(index + 1, rows.size());
    if (width == 1 || below.stream().noneMatch(other -> other.width() == width)) {
      return false;
    }
    boolean gapFollows = below.get(0).filled() == 0;
    if (row.width() >= width) {
      return (row.filled() == 1 && !first.isBlank() && (width > 2 || gapFollows))
          || (row.width() > width && first.startsWith("#"));
    }
    return row.filled() == 1
        || first.startsWith("#")
        || below.stream()
            .takeWhile(other -> other.width() < width || other.filled() == 0)
            .anyMatch(other -> other.filled() == 0);
  }

  private void checkHeader(int index) throws TextException {
    CsvRow row = rows.get(index);
    if (row.width() - row.filled() > 1 && index + 1 < rows.size()) {
      CsvRow next = rows.get(index + 1);
      if (next.filled() == row.width() && standsOut(index + 1)) {
        throw new TextException(
            row.line(),
            "this line and the next both look like a header; pass --skip-lines %d or --header"
                .formatted(next.line() - 1));
      }
    }
    if (!standsOut(index)) {
      for (Cell cell : row.cells()) {
        if (looksLikeData(cell)) {
          throw new TextException(
              row.line(),
              cell.shown() + " looks like data, not a column name; pass --no-header or --header");
        }
      }
    }
  }

  /** Whether the row has a word above numbers or dates, or a year above other numbers. */
  private boolean standsOut(int index) {
    CsvRow row = rows.get(index);
    List<CsvRow> below =
        rows.stream()
            .skip(index + 1L)
            .filter(other -> other.width() == row.width() && other.filled() > 0)
            .limit(ROWS_COMPARED)
            .toList();
    long names = IntStream.range(0, row.width()).filter(i -> isName(row, i, below)).count();
    long data = row.cells().stream().filter(cell -> !isYear(cell) && looksLikeData(cell)).count();
    return names > 0 && names >= data;
  }

  private static boolean isName(CsvRow row, int column, List<CsvRow> below) {
    Cell cell = row.cells().get(column);
    List<Cell> values = below.stream().map(other -> other.cells().get(column)).toList();
    if (ColumnSurvey.isMissing(cell) || values.stream().noneMatch(CsvHead::looksLikeData)) {
      return false;
    }
    return isYear(cell) ? values.stream().noneMatch(CsvHead::isYear) : !looksLikeData(cell);
  }

  private static boolean isYear(Cell cell) {
    return YEAR.matcher(cell.text()).matches();
  }

  private static boolean looksLikeData(Cell cell) {
    return ADDRESS.matcher(cell.text()).matches()
        || cell.text().matches(" *\\d+ *")
        || ColumnSurvey.isTyped(cell);
  }
}
