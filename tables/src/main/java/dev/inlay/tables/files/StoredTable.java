package dev.inlay.tables.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A Parquet file or a subfolder of a folder that is opened as a database.
 *
 * @param paths more than one if the name is ambiguous, as with {@code a} and {@code A.parquet}
 */
public record StoredTable(String name, List<Location> paths) {
  public static final String EXTENSION = ".parquet";

  /** The folder's tables, by their {@link #key}. */
  public static Map<String, StoredTable> in(Location folder) throws IOException {
    var tables = new TreeMap<String, StoredTable>();
    for (Location child : folder.children()) {
      String file = child.name();
      boolean parquet = key(file).endsWith(EXTENSION);
      if (!FileSet.isMarker(file) && (parquet || child.isFolder())) {
        String name = parquet ? file.substring(0, file.length() - EXTENSION.length()) : file;
        tables
            .computeIfAbsent(key(name), key -> new StoredTable(name, new ArrayList<>()))
            .paths()
            .add(child);
      }
    }
    return tables;
  }

  /** What names that DuckDB takes for the same have in common. It folds only ASCII's letters. */
  public static String key(String name) {
    var key = new StringBuilder();
    name.chars().forEach(c -> key.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
    return key.toString();
  }

  /** Fails if the name is ambiguous. */
  public Location path() throws IOException {
    if (paths.size() > 1) {
      throw new IOException("table " + name + " could be any of " + paths);
    }
    return paths.get(0);
  }
}
