package dev.inlay.duckdb;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableBuilder;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.TableLogs;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The {@code read_inlay} table function, for both JDBC and {@link SqlEngine}. */
record ReadInlay(ReadOptions options, ReadCounters counters) {
  static final String NAME = "read_inlay";

  private static final Pattern URI = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*");

  /** Lists the files, and reads the footers that decide the columns. */
  BoundRead bind(ReadArguments arguments, AllowedPaths access) throws IOException {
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
    return new BoundRead(files, TableColumns.of(table), counters);
  }

  private static FileSet list(String pattern, AllowedPaths access) throws IOException {
    String path =
        pattern.startsWith("~/") ? System.getProperty("user.home") + pattern.substring(1) : pattern;
    // Finding where a glob starts may already ask a server.
    if (URI.matcher(path).matches()) {
      access.requireRemote(path);
    }
    access.require(List.of(FileSet.start(path)));
    FileSet all;
    try {
      all = FileSet.list(path);
    } catch (NoSuchFileException missing) {
      throw new IOException("no files match " + pattern, missing);
    }
    access.require(all.members().stream().map(FileSet.Member::location).toList());
    FileSet data = all.live().parquet();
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
