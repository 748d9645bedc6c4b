package dev.inlay.adbc;

import static dev.inlay.duckdb.InlayDuckDb.identifier;
import static dev.inlay.duckdb.InlayDuckDb.literal;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps one DuckDB view for each Parquet file and each subfolder of a folder. */
final class Tables {
  static final String CATALOG = "memory";
  static final String SCHEMA = "main";
  static final String EXTENSION = ".parquet";

  private final Path folder;
  private final Connection engine;
  private final Map<String, Table> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** A table; {@code problem} says why it cannot be read. */
  record Table(String name, Path path, FileTime modified, @Nullable String problem) {}

  /** A column and its SQL type. */
  record TableColumn(String name, String type) {
    @Override
    public String toString() {
      return name + " " + type;
    }
  }

  Tables(Path folder, Connection engine) {
    this.folder = folder;
    this.engine = engine;
  }

  Path folder() {
    return folder;
  }

  /** Looks at the folder again, and returns its tables by name. */
  synchronized List<Table> refresh() throws IOException, SQLException {
    Map<String, List<Path>> found = list();
    for (String name : List.copyOf(known.keySet())) {
      if (!found.containsKey(name)) {
        forget(name);
      }
    }
    for (Map.Entry<String, List<Path>> entry : found.entrySet()) {
      String name = entry.getKey();
      List<Path> paths = entry.getValue();
      var table = new Table(name, paths.get(0), Files.getLastModifiedTime(paths.get(0)), null);
      if (paths.size() > 1 || !table.equals(known.get(name))) {
        forget(name);
        String problem = paths.size() > 1 ? "it could be any of " + paths : createView(table);
        known.put(name, new Table(name, table.path(), table.modified(), problem));
      }
    }
    return List.copyOf(known.values());
  }

  synchronized @Nullable Table find(String name) throws IOException, SQLException {
    refresh();
    return known.get(name);
  }

  /** Drops a table's view, so that the next refresh makes it anew. */
  synchronized void forget(String name) throws SQLException {
    Table table = known.remove(name);
    if (table != null && table.problem() == null) {
      execute("DROP VIEW IF EXISTS " + identifier(table.name()));
    }
  }

  /** The columns of a table's file or folder. */
  synchronized List<TableColumn> columns(Path path) throws SQLException {
    try (Statement statement = engine.createStatement();
        ResultSet rows = statement.executeQuery("DESCRIBE " + selectAll(path))) {
      var columns = new ArrayList<TableColumn>();
      while (rows.next()) {
        columns.add(new TableColumn(rows.getString("column_name"), rows.getString("column_type")));
      }
      return columns;
    }
  }

  /** A table without a view is missing to DuckDB; this gives the real reason instead. */
  synchronized SQLException explain(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    for (Table table : known.values()) {
      if (table.problem() != null
          && message.contains("Table with name " + table.name() + " does not exist")) {
        return new SQLException(
            "IO Error: table " + table.name() + " cannot be read: " + table.problem(), failure);
      }
    }
    return failure;
  }

  private Map<String, List<Path>> list() throws IOException {
    var found = new TreeMap<String, List<Path>>(String.CASE_INSENSITIVE_ORDER);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        int stem = name.length() - EXTENSION.length();
        boolean parquet = name.regionMatches(true, stem, EXTENSION, 0, EXTENSION.length());
        if (!isHidden(name) && (Files.isDirectory(entry) || (parquet && Files.exists(entry)))) {
          String table = parquet ? name.substring(0, stem) : name;
          found.computeIfAbsent(table, key -> new ArrayList<>()).add(entry);
        }
      }
    }
    return found;
  }

  static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /** Returns what went wrong, if anything: one bad file must not hide the other tables. */
  private @Nullable String createView(Table table) {
    try {
      execute("CREATE VIEW " + identifier(table.name()) + " AS " + selectAll(table.path()));
      return null;
    } catch (SQLException failure) {
      return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }
  }

  private static String selectAll(Path path) {
    return "SELECT * FROM read_inlay(" + literal(path.toString()) + ")";
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = engine.createStatement()) {
      statement.execute(sql);
    }
  }
}
