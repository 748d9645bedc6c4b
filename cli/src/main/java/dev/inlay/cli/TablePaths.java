package dev.inlay.cli;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The arguments of the commands that read their input as one table. */
public final class TablePaths {
  /** What a command does with the table. */
  public interface Job<T> {
    T run(Table table) throws IOException;
  }

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Parquet files of any layout, folders and quoted globs, read as one table.")
  private List<String> paths = new ArrayList<>();

  /** Finds the table's files, and warns of what a user may not expect among them. */
  public List<FileSet> list(Streams streams) throws IOException {
    List<FileSet> sets;
    try {
      sets = FileSet.ofTable(paths);
    } catch (IllegalArgumentException malformed) {
      throw new UsageException(String.valueOf(malformed.getMessage()));
    }
    ParquetFiles.warnOf(
        sets.stream().flatMap(set -> set.otherFormats().stream()).toList(), streams);
    return sets;
  }

  /** Whether the only path named a file. */
  public static boolean isOneFile(List<FileSet> sets) {
    return sets.size() == 1 && sets.get(0).single();
  }

  /** Runs a job on the table. A file on its own is opened once, and stays open throughout. */
  public static <T> T read(List<FileSet> sets, ReadOptions options, Job<T> job) throws IOException {
    if (!isOneFile(sets)) {
      return job.run(Table.of(sets, options));
    }
    Location location = sets.get(0).root();
    try (InlayFile file = location.open(options)) {
      return job.run(Table.of(location, file));
    }
  }

  /** The paths as they were typed. */
  public List<String> typed() {
    return List.copyOf(paths);
  }

  @Override
  public String toString() {
    return String.join(" ", paths);
  }
}
