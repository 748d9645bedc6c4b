package dev.inlay.cli.query;

import dev.inlay.cli.UsageException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Words the failures of SQL for the command's user. */
public final class SqlFailures {
  private static final Pattern WRONG_SQL = Pattern.compile("(Parser|Binder|Catalog) Error: ");

  /** All that DuckDB's Parquet reader says of a compact column. */
  private static final String PAGE_NOT_PARSED = "Invalid Error: TProtocolException: Invalid data";

  private static final String COMPACT_HINT =
      "DuckDB's Parquet reader cannot parse a file; if it is compact, use read_inlay('FILE')";

  private SqlFailures() {}

  /** The failure to throw: a usage error if the SQL itself is wrong. */
  public static Exception forUser(Exception failure) {
    if (failure instanceof SQLException) {
      String message = oneLine(failure);
      return WRONG_SQL.matcher(message).lookingAt()
          ? new UsageException(message)
          : new IOException(message, failure);
    }
    return failure.getCause() instanceof SQLException later
        ? new IOException(oneLine(later), later)
        : failure;
  }

  /** DuckDB's message without its copy of the query; for {@code read_inlay}, only our own part. */
  private static String oneLine(Exception failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("(?s)\\s*\\nLINE \\d+: .*", "")
        .replaceFirst("^[A-Za-z ]+ Error: read_inlay: ", "")
        .replace(PAGE_NOT_PARSED, COMPACT_HINT)
        .strip()
        .replaceAll("\\s*\\n\\s*", " ");
  }
}
