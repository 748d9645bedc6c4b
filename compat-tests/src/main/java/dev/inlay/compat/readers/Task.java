package dev.inlay.compat.readers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request to a reader.
 *
 * @param path a Parquet file, or a folder of them
 * @param columns the top-level columns to return, in the file's order; empty for all
 * @param output where an action that writes puts its result
 */
public record Task(
    String id,
    Action action,
    String path,
    List<String> columns,
    @Nullable Filter filter,
    String output) {

  /** What the reader is asked to do. */
  public enum Action {
    /** Return the rows. */
    READ,
    /** Return the number of rows. */
    COUNT,
    /** Merge a folder's footers into a summary file, and return the number of rows in that. */
    MERGE_FOOTERS,
    /** Write the file again, with one added to every {@code amount}. */
    REWRITE
  }

  /** Keeps the rows in which an INT64 column is at least the given value. */
  public record Filter(String column, long atLeast) {}

  /** The task as SQL over the given table expression. */
  String toSql(String table) {
    String selection = columns.isEmpty() ? "*" : String.join(", ", columns);
    return "SELECT "
        + (action == Action.COUNT ? "count(*)" : selection)
        + " FROM "
        + table
        + (filter == null ? "" : " WHERE " + filter.column() + " >= " + filter.atLeast());
  }
}
