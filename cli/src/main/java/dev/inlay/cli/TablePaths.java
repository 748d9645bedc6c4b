package dev.inlay.cli;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments of the commands that read their input as one table. */
public final class TablePaths {
  /** What a command does with the table. */
  public interface Job<T> {
    T run(Table table) throws IOException;
  }

  /** What the paths name: a snapshot, or else plain files. */
  public record Found(List<FileSet> sets, @Nullable TableSnapshot snapshot) {
    /** Whether the only path named a file. */
    public boolean isOneFile() {
      return sets.size() == 1 && sets.get(0).single();
    }

    /** Runs a job on the table. A file on its own is opened once, and stays open throughout. */
    public <T> T read(ReadOptions options, Job<T> job) throws IOException {
      if (snapshot != null) {
        return job.run(Table.of(snapshot, options));
      } else if (!isOneFile()) {
        return job.run(Table.of(sets, options));
      }
      Location location = sets.get(0).root();
      try (InlayFile file = location.open(options)) {
        return job.run(Table.of(location, file));
      }
    }
  }

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description =
          "Parquet files of any layout, folders and quoted globs, read as one table; or an Iceberg table.")
  private List<String> paths = new ArrayList<>();

  @Mixin private SnapshotOptions snapshot = new SnapshotOptions();

  /** Finds the table's files, and warns of what a user may not expect among them. */
  public Found find(Streams streams) throws IOException {
    SnapshotOptions.Chosen chosen = snapshot.find(paths).orElse(null);
    if (chosen != null) {
      return new Found(List.of(), chosen.snapshot());
    }
    List<FileSet> sets;
    try {
      sets = FileSet.ofTable(paths);
    } catch (IllegalArgumentException malformed) {
      throw new UsageException(String.valueOf(malformed.getMessage()));
    }
    ParquetFiles.warnOf(
        sets.stream().flatMap(set -> set.otherFormats().stream()).toList(), streams);
    return new Found(sets, null);
  }

  /** The file that {@code --catalog} names. */
  public @Nullable Path catalogFile() {
    return snapshot.catalogFile();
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
