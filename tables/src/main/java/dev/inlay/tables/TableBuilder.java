package dev.inlay.tables;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.RowFilter;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.internal.FolderInventory;
import dev.inlay.tables.internal.Partitions;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Opens a table with a choice of the columns that its paths give, or only as much of it as a filter
 * needs. Once it is set up, any number of threads may open tables from it.
 */
public final class TableBuilder {
  /** Which {@code key=value} folders become columns. */
  public enum Keys {
    /** Those below the folder that was named, or below the deepest one that holds all paths. */
    BELOW_BASE,
    /** All that are in a file's path as it was written. */
    WHOLE_PATH,
    NONE
  }

  private final Map<Location, String> paths;
  private final List<Location> files;
  private final ReadOptions options;
  private Keys keys = Keys.BELOW_BASE;
  private @Nullable String fileNameColumn;

  TableBuilder(List<FileSet> sets, ReadOptions options) {
    this.paths = FileSet.combine(sets);
    this.files = List.copyOf(paths.keySet());
    this.options = options;
    if (files.isEmpty()) {
      throw new IllegalArgumentException("a table needs at least one file");
    }
  }

  public TableBuilder keys(Keys keys) {
    this.keys = keys;
    return this;
  }

  /** Adds a column with each file's path, before the keys. Opening fails if its name is taken. */
  public TableBuilder fileNameColumn(String name) {
    this.fileNameColumn = name;
    return this;
  }

  /** The files, in order. None has been opened. */
  public List<Location> files() {
    return files;
  }

  /** The table of all files, for which every footer is read. */
  public Table open() throws IOException {
    return new Table(inventory(files, partitions()));
  }

  /** The table of the first file alone. Its keys have the types that all paths give them. */
  public Table openFirst() throws IOException {
    return new Table(inventory(files.subList(0, 1), partitions().only(List.of(0))));
  }

  /**
   * The table of the first file and of those others whose paths do not rule them out. No other
   * footer is read. Its rows are not filtered yet.
   *
   * @param first what {@link #openFirst} returned
   * @param filter a filter on the columns of that table
   * @throws IOException if one of those files lacks a column that the first has
   */
  public Table openMatching(Table first, RowFilter filter) throws IOException {
    Partitions partitions = partitions();
    List<Integer> chosen = new ArrayList<>(List.of(0));
    for (int file = 1; file < files.size(); file++) {
      if (partitions.mayPass(file, filter, column -> first.fileColumn(0, column).isEmpty())) {
        chosen.add(file);
      }
    }
    FolderInventory matching =
        inventory(chosen.stream().map(files::get).toList(), partitions.only(chosen));
    matching.requireColumnsOfFirst();
    return new Table(matching);
  }

  private FolderInventory inventory(List<Location> chosen, Partitions partitions)
      throws IOException {
    return new FolderInventory(chosen, partitions, location -> location.open(options));
  }

  private Partitions partitions() {
    List<String> searched = new ArrayList<>();
    for (Location file : files) {
      searched.add(
          switch (keys) {
            case BELOW_BASE -> paths.get(file);
            case WHOLE_PATH -> file.toString().replace(File.separatorChar, '/');
            case NONE -> "";
          });
    }
    Partitions found = Partitions.of(searched);
    return fileNameColumn == null ? found : found.withFileNames(fileNameColumn, files);
  }
}
