package dev.inlay.cli.convert.text;

import dev.inlay.duckdb.InlayDuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Finds the character that separates the fields. If several could, DuckDB chooses. */
final class DelimiterSniffer {
  private static final int SAMPLE_LINES = 500;
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final String UNKNOWN = "cannot tell what separates the fields; pass --delimiter";

  /** Tolerant, since DuckDB otherwise prefers any dialect under which a bad row looks good. */
  private static final String QUERY =
      "SELECT Delimiter, len(Columns) FROM sniff_csv(?, ignore_errors = true, strict_mode = false,"
          + " all_varchar = true, comment = '', quote = '\"')";

  private DelimiterSniffer() {}

  /** Returns {@link TextOptions#NO_DELIMITER} for a file with one column. */
  static char sniff(String head, int skipLines, TextOptions options) throws IOException {
    List<String> lines =
        head.lines().skip(skipLines).filter(line -> !line.isBlank()).limit(SAMPLE_LINES).toList();
    List<Character> possible = new ArrayList<>();
    long mostEven = 1;
    for (char delimiter : DELIMITERS) {
      long even = CsvHead.evenRows(new CsvDialect(delimiter, options.quoting), head, skipLines);
      if (even > mostEven) {
        possible.clear();
        mostEven = even;
      }
      if (even == mostEven) {
        possible.add(delimiter);
      }
    }
    if (possible.size() > 1 && options.noHeader) {
      // With no names to go by, 1,5;2,5 is as much three fields as two.
      throw new TextException(UNKNOWN);
    }
    if (possible.size() > 1) {
      return choose(possible, lines);
    }
    if (possible.size() == 1) {
      return possible.get(0);
    }
    // Under a header with several names, rows with one field are bad rows, not a single column.
    String header = options.noHeader || lines.isEmpty() ? "" : lines.get(0);
    return (char)
        header
            .replaceAll("\"[^\"]*\"", "")
            .chars()
            .filter(character -> DELIMITERS.contains((char) character))
            .findFirst()
            .orElse(TextOptions.NO_DELIMITER);
  }

  private static char choose(List<Character> possible, List<String> lines) throws IOException {
    Path sample = Files.createTempFile("inlay-sample", ".csv");
    try (Connection connection = InlayDuckDb.connect();
        PreparedStatement query = connection.prepareStatement(QUERY)) {
      query.setString(1, sample.toString());
      // A title misleads the sniffer, so it is shown the text from each of the first lines in turn.
      for (int first = 0; first < Math.min(lines.size(), CsvHead.MAX_TITLE_ROWS); first++) {
        Files.write(sample, lines.subList(first, lines.size()));
        try (ResultSet dialect = query.executeQuery()) {
          if (dialect.next()
              && dialect.getInt(2) > 1
              && possible.contains(dialect.getString(1).charAt(0))) {
            return dialect.getString(1).charAt(0);
          }
        }
      }
      throw new TextException(UNKNOWN);
    } catch (SQLException e) {
      throw new IOException(UNKNOWN, e);
    } finally {
      Files.deleteIfExists(sample);
    }
  }
}
