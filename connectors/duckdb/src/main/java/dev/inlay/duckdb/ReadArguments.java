package dev.inlay.duckdb;

import dev.inlay.tables.TableBuilder.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call of {@code read_inlay}.
 *
 * @param fileNameColumn null for none
 * @param catalog the file of the catalog in which the path is a table's name, if it is one
 * @param snapshot null for a table's current one
 */
record ReadArguments(
    List<String> paths,
    @Nullable String fileNameColumn,
    Keys keys,
    boolean unionByName,
    @Nullable String catalog,
    @Nullable String snapshot) {
  private static final String FILENAME = "filename";
  private static final String HIVE_PARTITIONING = "hive_partitioning";
  private static final String UNION_BY_NAME = "union_by_name";
  private static final String CATALOG = "catalog";
  private static final String SNAPSHOT = "snapshot";

  /** The named parameters. Each takes any type, so that 1 is true as it is for read_parquet. */
  static final List<String> OPTIONS =
      List.of(FILENAME, HIVE_PARTITIONING, UNION_BY_NAME, CATALOG, SNAPSHOT);

  /** Takes the options that are set, each cast to text. */
  static ReadArguments of(List<@Nullable String> paths, Map<String, String> options) {
    if (paths.isEmpty()) {
      throw new IllegalArgumentException("the list of files is empty");
    }
    var present = new ArrayList<String>();
    for (String path : paths) {
      if (path == null) {
        throw new IllegalArgumentException("a path is NULL");
      }
      present.add(path);
    }
    String hive = options.get(HIVE_PARTITIONING);
    return new ReadArguments(
        present,
        fileNameColumn(options.getOrDefault(FILENAME, "false")),
        hive == null
            ? Keys.BELOW_BASE
            : flag(HIVE_PARTITIONING, hive) ? Keys.WHOLE_PATH : Keys.NONE,
        flag(UNION_BY_NAME, options.getOrDefault(UNION_BY_NAME, "true")),
        options.get(CATALOG),
        options.get(SNAPSHOT));
  }

  private static boolean flag(String name, String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new IllegalArgumentException(name + " is true or false, not " + value);
    };
  }

  private static @Nullable String fileNameColumn(String option) {
    return switch (option) {
      case "false", "0" -> null;
      case "true", "1" -> FILENAME;
      case "" -> throw new IllegalArgumentException("filename is true, false or a column's name");
      default -> option;
    };
  }
}
