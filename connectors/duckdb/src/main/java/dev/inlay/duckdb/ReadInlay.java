package dev.inlay.duckdb;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableBuilder;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.TableLogs;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ManagedTables;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code read_inlay} table function, for both JDBC and {@link SqlEngine}. */
record ReadInlay(ReadOptions options, ReadCounters counters) {
  static final String NAME = "read_inlay";

  private static final Pattern URI = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*");

  /** Lists the files, and reads the footers that decide the columns. */
  BoundRead bind(ReadArguments arguments, AllowedPaths access) throws IOException {
    TableSnapshot snapshot = snapshot(arguments, access);
    if (snapshot != null) {
      Table table = Table.of(snapshot, options, arguments.fileNameColumn());
      return new BoundRead(new BoundFiles.Managed(snapshot), TableColumns.of(table), counters);
    }
    var sets = new ArrayList<FileSet>();
    var logs = new TableLogs();
    for (String path : arguments.paths()) {
      FileSet files = list(path, access);
      // As for a command's arguments, a log applies to a file that is named among others.
      if (!files.single() || arguments.paths().size() == 1 || logs.isLive(files.root())) {
        sets.add(files);
      }
    }
    if (sets.isEmpty()) {
      throw new IOException("no live Parquet files match " + arguments.paths());
    }
    TableBuilder files = Table.builder(sets, options).keys(arguments.keys());
    if (arguments.fileNameColumn() != null) {
      files.fileNameColumn(arguments.fileNameColumn());
    }
    Table table = arguments.unionByName() ? files.open() : files.openFirst();
    return new BoundRead(new BoundFiles.Listed(files), TableColumns.of(table), counters);
  }

  /** Null for plain files. */
  private static @Nullable TableSnapshot snapshot(ReadArguments arguments, AllowedPaths access)
      throws IOException {
    List<String> paths = arguments.paths();
    String catalog = arguments.catalog();
    if (catalog != null && !access.isUnrestricted()) {
      throw new IOException(
          "Permission Error: a catalog may lead anywhere, and this database limits file access");
    } else if (catalog == null && paths.size() == 1) {
      paths = List.of(allowed(paths.get(0), access));
    }
    Path file = catalog == null ? null : Path.of(expand(catalog));
    ManagedTable table = ManagedTables.find(paths, file, access::require).orElse(null);
    if (table == null && arguments.snapshot() != null) {
      throw new IllegalArgumentException("snapshot needs an Iceberg table as the only path");
    }
    return table == null ? null : table.snapshot(arguments.snapshot());
  }

  private static String expand(String path) {
    return path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
  }

  /** The path, if the place where it starts may be looked at. */
  private static String allowed(String pattern, AllowedPaths access) throws IOException {
    String path = expand(pattern);
    // Finding where a glob starts may already ask a server.
    if (URI.matcher(path).matches()) {
      access.requireRemote(path);
    }
    if (!access.isUnrestricted()) {
      access.require(List.of(FileSet.start(path)));
    }
    return path;
  }

  private static FileSet list(String pattern, AllowedPaths access) throws IOException {
    String path = allowed(pattern, access);
    FileSet all;
    try {
      all = FileSet.list(path);
    } catch (NoSuchFileException missing) {
      throw new IOException("no files match " + pattern, missing);
    }
    access.require(all.members().stream().map(FileSet.Member::location).toList());
    FileSet data = all.data();
    if (data.members().isEmpty()) {
      String kind = all.members().isEmpty() ? "" : "live Parquet ";
      throw new IOException("no " + kind + "files match " + pattern);
    }
    return data;
  }

  /** DuckDB's threads join the JVM without the class loader that libraries expect them to have. */
  static void adoptThread() {
    Thread thread = Thread.currentThread();
    if (thread.getContextClassLoader() == null) {
      thread.setContextClassLoader(ReadInlay.class.getClassLoader());
    }
  }

  /** What the query's user is told of a failure. */
  static String message(Throwable failure) {
    boolean explained =
        failure instanceof FileSystemException file
            ? file.getReason() != null
            : failure.getMessage() != null && !(failure instanceof Error);
    return NAME + ": " + (explained ? failure.getMessage() : failure);
  }
}
