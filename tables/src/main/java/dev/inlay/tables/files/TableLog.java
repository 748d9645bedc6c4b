package dev.inlay.tables.files;

/**
 * A log that says which files below a folder belong to a table.
 *
 * @param root the table's folder
 */
public record TableLog(TableFormat format, Location root) {
  /** Whether {@link TableLogs#isLive} can tell this table's live files. */
  public boolean isHonoured() {
    return format == TableFormat.SPARK_STREAM;
  }

  /** Why the table's files cannot be read, or changed, as those of a plain folder. */
  public String refusal() {
    return root
        + " is the root of "
        + format
        + ", whose log records each file's size and which files are live; "
        + (format == TableFormat.ICEBERG
            ? "name that folder, and no other path, to read the table or convert it in place. A query can export it"
            : "go through the table's own engine, or export the table with it first");
  }
}
