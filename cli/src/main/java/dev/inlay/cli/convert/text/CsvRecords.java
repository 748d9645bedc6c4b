package dev.inlay.cli.convert.text;

import dev.inlay.cli.Text;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows of a CSV or TSV file. */
final class CsvRecords implements Records {
  private static final Pattern EXCEL_SEPARATOR = Pattern.compile("sep=([^\"\r\n])[\r\n]");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum");

  private final TextOptions options;
  private final CsvDialect dialect;
  private final int skipLines;
  private final CsvRow firstRow;
  private final List<Field> fields = new ArrayList<>();

  /** Finds the dialect and the header. */
  CsvRecords(TextSource source, String head, boolean tabs, TextOptions options, List<String> notes)
      throws IOException {
    this.options = options;
    Matcher declared = EXCEL_SEPARATOR.matcher(head);
    boolean isDeclared = declared.lookingAt();
    skipLines = options.skipLines != null ? options.skipLines : isDeclared ? 1 : 0;
    char delimiter;
    if (options.delimiter != null) {
      delimiter = options.delimiter;
    } else if (isDeclared) {
      delimiter = declared.group(1).charAt(0);
    } else if (tabs && head.indexOf('\t') >= 0) {
      delimiter = '\t';
    } else {
      delimiter = DelimiterSniffer.sniff(head, skipLines, options);
    }
    CsvDialect plain = new CsvDialect(delimiter, options.quoting);
    List<Cell> first = firstRow(source, plain, new ArrayList<>()).cells();
    boolean spaced =
        first.size() > 1 && first.stream().skip(1).allMatch(cell -> cell.text().startsWith(" "));
    boolean quotesMarkText =
        !options.noHeader
            && first.stream()
                .anyMatch(cell -> cell.form() == Cell.Form.UNQUOTED && !cell.text().isBlank());
    dialect = new CsvDialect(delimiter, options.quoting, spaced, quotesMarkText);
    firstRow = firstRow(source, dialect, notes);
    nameFields(notes);
  }

  private CsvRow firstRow(TextSource source, CsvDialect dialect, List<String> notes)
      throws IOException {
    try (Reader text = source.open(bytes -> {})) {
      return new CsvHead(dialect.open(text, skipLines)).firstRow(options, notes);
    }
  }

  private void nameFields(List<String> notes) {
    Set<String> given = new HashSet<>();
    firstRow.cells().forEach(cell -> given.add(name(cell)));
    Set<String> taken = new HashSet<>();
    for (Cell cell : firstRow.cells()) {
      boolean unnamed = options.noHeader || cell.text().isBlank();
      String wanted = unnamed ? "column" + (fields.size() + 1) : name(cell);
      String name = wanted;
      for (int copy = 2; !taken.add(name); copy++) {
        name = given.contains(wanted + "_" + copy) ? wanted : wanted + "_" + copy;
      }
      if (!name.equals(wanted)) {
        notes.add("a second column is named " + wanted + "; it is stored as " + name);
      }
      boolean trailing = unnamed && !options.noHeader && fields.size() >= lastNamed();
      fields.add(new Field(name, name, trailing, options));
    }
  }

  private int lastNamed() {
    int count = firstRow.width();
    while (count > 0 && firstRow.cells().get(count - 1).text().isBlank()) {
      count--;
    }
    return count;
  }

  private static String name(Cell cell) {
    return cell.form() == Cell.Form.UNQUOTED ? cell.text().strip() : cell.text();
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public char delimiter() {
    return dialect.delimiter();
  }

  @Override
  public void read(Reader text, List<String> notes, RowConsumer rows) throws IOException {
    CsvDialect.Cursor cursor = dialect.open(text, skipLines);
    long firstLine = firstRow.line() + (options.noHeader ? 0 : 1);
    long emptyRows = 0;
    long firstEmptyLine = 0;
    CsvRow last = null;
    boolean allQuoted = true;
    boolean anyEmpty = false;
    for (CsvRow row; (row = cursor.next()) != null; ) {
      if (row.line() < firstLine || (row.isBlankLine() && fields.size() > 1)) {
        continue;
      }
      if (row.cells().get(0).text().isBlank() && row.filled() == 0) {
        if (options.skipEmptyRows || row.width() != fields.size()) {
          continue;
        }
        firstEmptyLine = emptyRows++ == 0 ? row.line() : firstEmptyLine;
      } else if (row.width() != fields.size()) {
        throw wrongWidth(row);
      } else {
        last = row;
      }
      if (allQuoted) {
        allQuoted = row.cells().stream().allMatch(cell -> cell.form() == Cell.Form.QUOTED);
        anyEmpty |= row.filled() < row.width();
      }
      rows.accept(row.cells());
    }
    if (allQuoted && anyEmpty && !options.nulls.contains("")) {
      notes.add(
          "every field is in quotes, so \"\" is taken as empty text; --null '' makes it null");
    }
    if (emptyRows > 0) {
      notes.add(
          "kept %s with no values, the first on line %d; --skip-empty-rows drops blank rows"
              .formatted(Text.count(emptyRows, "row"), firstEmptyLine));
    }
    if (last != null && TOTAL.matcher(last.cells().get(0).unpadded()).matches()) {
      notes.add("line " + last.line() + " looks like a row of totals; it is stored as data");
    }
  }

  private TextException wrongWidth(CsvRow row) {
    return new TextException(
        row.line(),
        "%s, but line %d has %d; if the row is sound, see --delimiter, --quoting and --skip-lines"
            .formatted(Text.count(row.width(), "field"), firstRow.line(), fields.size()));
  }
}
