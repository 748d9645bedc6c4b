package dev.inlay.cli.rows;

import dev.inlay.cli.Streams;
import dev.inlay.cli.UsageException;
import java.util.Locale;

/** What {@code --format} takes: each {@link RowFormat}, and Arrow's binary stream. */
public enum ResultFormat {
  TABLE,
  CSV,
  JSONL,
  SPREADSHEET,
  ARROW;

  /** Refuses to send binary to a terminal. */
  public void requireFitFor(Streams streams) {
    if (this == ARROW && streams.outIsTerminal()) {
      throw new UsageException("--format arrow is binary; send it to a file or a pipe");
    }
  }

  /** For all but {@link #ARROW}. */
  public RowFormat asText() {
    return RowFormat.valueOf(name());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
