package dev.inlay.cli.convert.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.inlay.cli.convert.text.TextOptions.Quoting;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How lines split into cells.
 *
 * @param spaced whether a space follows each delimiter
 * @param quotesMarkText whether the file quotes a plain cell only to say that it is text
 */
record CsvDialect(char delimiter, Quoting quoting, boolean spaced, boolean quotesMarkText) {
  private static final char NO_QUOTE = '\uFFFE';

  CsvDialect(char delimiter, Quoting quoting) {
    this(delimiter, quoting, false, false);
  }

  /** The rows of some text, one by one. */
  final class Cursor {
    private final Handler handler = new Handler();
    private final Iterator<CsvRow> rows;

    private Cursor(Reader text, int skipLines) throws IOException {
      CsvReader<CsvRow> reader =
          CsvReader.builder()
              .fieldSeparator(delimiter)
              .quoteCharacter(quoting == Quoting.NONE ? NO_QUOTE : '"')
              .trimWhitespacesAroundQuotes(spaced)
              .allowUnclosedQuote(false)
              .skipEmptyLines(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .maxBufferSize(Records.MAX_VALUE_LENGTH)
              .build(handler, quoting == Quoting.BACKSLASH ? new DoubledQuotes(text) : text);
      try {
        reader.skipLines(skipLines);
      } catch (CsvParseException e) {
        throw new TextException("has fewer than " + skipLines + " lines to skip");
      }
      rows = reader.iterator();
    }

    @Nullable CsvRow next() throws IOException {
      try {
        return rows.hasNext() ? rows.next() : null;
      } catch (UncheckedIOException e) {
        throw e.getCause();
      } catch (CsvParseException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw new TextException(
            handler.line,
            "a quoted field does not end with a quote before the next delimiter;"
                + " if the file has other rules for quotes, pass --quoting backslash or none");
      }
    }
  }

  Cursor open(Reader text, int skipLines) throws IOException {
    return new Cursor(text, skipLines);
  }

  private final class Handler extends CsvCallbackHandler<CsvRow> {
    private long line;
    private List<Cell> cells = new ArrayList<>();

    @Override
    protected void beginRecord(long startingLine) {
      line = startingLine;
      cells = new ArrayList<>(cells.size());
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      boolean padded = spaced && !quoted && !cells.isEmpty() && length > 0 && buffer[offset] == ' ';
      int skip = padded ? 1 : 0;
      String text = new String(buffer, offset + skip, length - skip);
      cells.add(new Cell(text, quoted ? quotedForm(text) : Cell.Form.UNQUOTED, line));
    }

    private Cell.Form quotedForm(String text) {
      return quotesMarkText && !text.isEmpty() && text.indexOf(delimiter) < 0
          ? Cell.Form.STRING
          : Cell.Form.QUOTED;
    }

    @Override
    protected void setEmpty() {
      cells.add(new Cell("", Cell.Form.UNQUOTED, line));
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
      throw new IllegalStateException("comments are turned off");
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return cells.size();
    }

    @Override
    protected CsvRow buildRecord() {
      return new CsvRow(line, cells);
    }
  }
}
