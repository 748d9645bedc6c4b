package dev.inlay.cli.rows;

import dev.inlay.cli.Streams;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The text formats for rows. */
public enum RowFormat {
  /** Aligned columns, for people. */
  TABLE,
  /** RFC 4180 with exact values, for programs. */
  CSV,
  /** One JSON object a line. */
  JSONL,
  /** CSV in which no text can be taken for a formula. */
  SPREADSHEET;

  /** Starts writing rows with these column names to standard output. */
  public RowWriter open(List<String> columns, Streams streams) throws IOException {
    return switch (this) {
      case TABLE -> new TableWriter(columns, streams.out());
      case CSV -> CsvWriter.open(columns, streams, /* forSpreadsheet= */ false);
      case JSONL -> new JsonLinesWriter(columns, streams.out());
      case SPREADSHEET -> CsvWriter.open(columns, streams, /* forSpreadsheet= */ true);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
