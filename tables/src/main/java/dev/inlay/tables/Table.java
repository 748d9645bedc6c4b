package dev.inlay.tables;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.Schema;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.internal.FolderInventory;
import dev.inlay.tables.internal.Inventory;
import dev.inlay.tables.internal.Partitions;
import dev.inlay.tables.internal.SnapshotInventory;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ManagedTables;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files of any layout, read as one table. Opening it reads every footer, unless a snapshot
 * gives the schema, and leaves nothing open. Thread-safe: any number of scans may run on it at
 * once.
 */
public final class Table {
  private final List<Location> files;
  private final Inventory inventory;
  private final @Nullable TableSnapshot snapshot;

  /** A leaf of one of {@link #files}. */
  public record Source(int file, Column column) {}

  Table(Inventory inventory) {
    this(inventory, null);
  }

  private Table(Inventory inventory, @Nullable TableSnapshot snapshot) {
    this.snapshot = snapshot;
    this.files = inventory.locations();
    this.inventory = inventory;
  }

  /**
   * Opens files, folders and globs, which may be local paths or Hadoop URIs. The only path may also
   * be the folder or a metadata file of a {@link ManagedTable}.
   */
  public static Table open(String... paths) throws IOException {
    return open(List.of(paths), ReadOptions.DEFAULT);
  }

  /**
   * Like {@link #open(String...)}, with a decoder policy and limits.
   *
   * @throws IOException if a path gives no Parquet file, lies in a table whose log cannot be
   *     honoured, or two files disagree on a column's type beyond widening
   */
  public static Table open(List<String> paths, ReadOptions options) throws IOException {
    Optional<ManagedTable> managed = ManagedTables.find(paths);
    return managed.isPresent()
        ? of(managed.get().snapshot(null), options)
        : of(FileSet.ofTable(paths), options);
  }

  /** The table of a snapshot's live rows, in the snapshot's schema. */
  public static Table of(TableSnapshot snapshot, ReadOptions options) {
    return of(snapshot, options, null);
  }

  /** The same with a last column of each file's path, if it is given a name. */
  public static Table of(
      TableSnapshot snapshot, ReadOptions options, @Nullable String fileNameColumn) {
    return new Table(new SnapshotInventory(snapshot, options, fileNameColumn), snapshot);
  }

  /** The table of exactly these files. One that is in several sets counts once. */
  public static Table of(List<FileSet> sets, ReadOptions options) throws IOException {
    return builder(sets, options).open();
  }

  /** The table of one open file, which it does not open again. Usable until that is closed. */
  public static Table of(Location location, InlayFile file) throws IOException {
    return new Table(
        new FolderInventory(
            List.of(location),
            Partitions.of(List.of("")),
            same -> file.withOptions(file.options())));
  }

  /** More ways to open the table of exactly these files. */
  public static TableBuilder builder(List<FileSet> sets, ReadOptions options) {
    return new TableBuilder(sets, options);
  }

  /** The files' fields, united by name, and then the keys that are only in folder names. */
  public Schema schema() {
    return inventory.schema();
  }

  /** The files, in the order in which their rows come. */
  public List<Location> files() {
    return files;
  }

  /** The snapshot that gives the table its schema and files, if one does. */
  public Optional<TableSnapshot> snapshot() {
    return Optional.ofNullable(snapshot);
  }

  /**
   * The exact count. A snapshot's deletes are read for it, once.
   *
   * @throws java.io.UncheckedIOException if they cannot be read
   */
  public long rowCount() {
    return inventory.rowCount();
  }

  /** The rows in the files, those that a snapshot has deleted included. This reads nothing. */
  public long storedRows() {
    return IntStream.range(0, files.size()).mapToLong(inventory::storedRows).sum();
  }

  public long rowGroupCount() {
    return inventory.rowGroupCount();
  }

  /** The footer keys that have the same value in every file. */
  public Map<String, @Nullable String> metadata() {
    return inventory.metadata();
  }

  /** Opens one of {@link #files}, for the caller to close. Fails if its schema has changed. */
  public InlayFile openFile(int index) throws IOException {
    return inventory.open(index);
  }

  /** How one of {@link #files} stores a leaf, perhaps in a narrower type, if it does. */
  public Optional<Column> fileColumn(int file, Column leaf) {
    return Optional.ofNullable(inventory.storedAs(file, leaf));
  }

  /** The first file that stores a leaf in the table's own type. A partition key has none. */
  public Optional<Source> source(Column leaf) {
    for (int file = 0; file < files.size(); file++) {
      Column stored = inventory.storedAs(file, leaf);
      if (stored != null && stored.leafType().toString().equals(leaf.leafType().toString())) {
        return Optional.of(new Source(file, stored));
      }
    }
    return Optional.empty();
  }

  public TableScanBuilder scan() {
    return new TableScanBuilder(inventory, files.size());
  }
}
