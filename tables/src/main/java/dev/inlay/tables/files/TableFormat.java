package dev.inlay.tables.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of table that keep a log of their live files, and how to tell each one's folder. */
public enum TableFormat {
  DELTA("a Delta table", "_delta_log", null),
  HUDI("a Hudi table", ".hoodie", null),
  ICEBERG(
      "an Iceberg table",
      "metadata",
      "(v\\d+|\\d+-.+|[0-9a-f-]{36})(\\.gz)?\\.metadata\\.json(\\.gz)?"
          + "|version-hint\\.text|snap-\\d+.*\\.avro"),
  SPARK_STREAM("a Spark streaming sink", "_spark_metadata", null);

  private final String description;
  private final String logFolder;

  /** Where the log's folder has an everyday name, a file in it that settles the matter. */
  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable Pattern proof;

  TableFormat(String description, String logFolder, @Nullable String proof) {
    this.description = description;
    this.logFolder = logFolder;
    this.proof = proof == null ? null : Pattern.compile(proof);
  }

  /** The format whose log lies directly in this folder, if any. */
  static @Nullable TableFormat at(Location folder) throws IOException {
    for (TableFormat format : values()) {
      if (format.hasLogIn(folder)) {
        return format;
      }
    }
    return null;
  }

  /**
   * The format of the table that a path names as a whole, by its folder or by a metadata file. Null
   * unless that is one for which there is a connector.
   */
  public static @Nullable TableFormat namedBy(Location path) throws IOException {
    String name = path.name();
    boolean named =
        name.endsWith(".metadata.json")
            || name.endsWith(".metadata.json.gz")
            || (!name.endsWith(".parquet") && ICEBERG.hasLogIn(path) && at(path) == ICEBERG);
    return named ? ICEBERG : null;
  }

  Location log(Location root) {
    return root.resolve(logFolder);
  }

  private boolean hasLogIn(Location folder) throws IOException {
    Pattern name = proof;
    try {
      return log(folder).isFolder()
          && (name == null
              || log(folder).children().stream()
                  .anyMatch(file -> name.matcher(file.name()).matches()));
    } catch (AccessDeniedException notOurs) {
      // The search goes up to the top, through folders that belong to others.
      return false;
    }
  }

  /** Such as "a Delta table". */
  @Override
  public String toString() {
    return description;
  }
}
