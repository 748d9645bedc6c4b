package dev.inlay.tables.internal;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.Schema;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.SnapshotFile;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of a snapshot. It reads a footer, or a file's deletes, only when it has to. */
public final class SnapshotInventory extends Inventory {
  private final TableSnapshot snapshot;
  private final ReadOptions options;
  private final List<SnapshotFile> files;
  private final List<Location> locations;
  private final Schema schema;
  private final @Nullable String fileNameColumn;
  private final long[] firstRows;

  /** The last of those that is known. */
  private int counted;

  private volatile @Nullable TableFile lastDescribed;

  /** With a name, one more column holds each file's path. */
  public SnapshotInventory(
      TableSnapshot snapshot, ReadOptions options, @Nullable String fileNameColumn) {
    this.snapshot = snapshot;
    this.options = options;
    this.files = snapshot.files();
    this.locations = files.stream().map(SnapshotFile::location).toList();
    this.fileNameColumn = fileNameColumn;
    this.schema =
        fileNameColumn == null
            ? snapshot.schema()
            : Partitions.withFileNames(fileNameColumn, snapshot.schema());
    this.firstRows = new long[files.size() + 1];
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<Location> locations() {
    return locations;
  }

  @Override
  public synchronized long firstRow(int index) {
    try {
      for (; counted < index; counted++) {
        long live = storedRows(counted) - deletedRows(counted).cardinality();
        firstRows[counted + 1] = firstRows[counted] + live;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return firstRows[index];
  }

  @Override
  public long storedRows(int index) {
    return files.get(index).storedRows();
  }

  @Override
  public long rowGroupCount() {
    return files.stream().mapToLong(SnapshotFile::rowGroupCount).sum();
  }

  @Override
  public Map<String, @Nullable String> metadata() {
    return Map.of();
  }

  @Override
  public InlayFile open(int index) throws IOException {
    InlayFile file = locations.get(index).open(options);
    if (file.rowCount() != storedRows(index)) {
      file.close();
      throw new InlayException(
          new Place(locations.get(index).toString()),
          "it has %d rows, but its table records %d".formatted(file.rowCount(), storedRows(index)));
    }
    return file;
  }

  @Override
  public @Nullable Column storedAs(int index, Column leaf) {
    TableFile known = lastDescribed;
    if (known == null || known.index() != index) {
      try (InlayFile file = open(index)) {
        known = describe(index, file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return known.storedAs(leaf);
  }

  @Override
  boolean isUniform() {
    return false;
  }

  @Override
  Plan plan(FileFilters filters) throws IOException {
    return snapshot.plan(filters.whole())::get;
  }

  @Override
  TableFile describe(int index, InlayFile file) throws IOException {
    List<LeafSource> sources = IdMapping.of(files.get(index), file.schema(), snapshot.schema());
    if (fileNameColumn != null) {
      Column names = schema.columns().get(sources.size());
      sources.add(LeafSource.Constant.text(names, locations.get(index).toString()));
    }
    var described =
        new TableFile(
            index, locations.get(index), sources, file.schema().columns().size(), List.of());
    lastDescribed = described;
    return described;
  }

  @Override
  boolean hasDeletes(int index) {
    return files.get(index).hasDeletes();
  }

  @Override
  BitSet deletedRows(int index) throws IOException {
    return hasDeletes(index) ? files.get(index).deletedRows(options) : new BitSet(0);
  }
}
