package dev.inlay.iceberg.internal.scan;

import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Schema;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.ReadGuard;
import dev.inlay.tables.managed.SnapshotFile;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** A snapshot's files, listed once. Each filter is planned anew. */
public final class IcebergSnapshot implements TableSnapshot {
  private final TableState state;
  private final List<IcebergFile> files;
  private final List<Location> deleteFiles;

  public IcebergSnapshot(TableState state, ReadGuard guard) throws IOException {
    this.state = state;
    TableStorage storage = state.storage();
    Snapshot snapshot = state.snapshot();
    if (snapshot != null) {
      if (snapshot.manifestListLocation() != null) {
        Location list = storage.locate(snapshot.manifestListLocation());
        guard.require(List.of(list));
        if (list instanceof LocalLocation && !list.exists()) {
          throw new IOException(
              "%s needs %s, which is not there. Was the table moved? Its metadata names each file by its whole path"
                  .formatted(state.name(), list));
        }
      }
      guard.require(
          snapshot.allManifests(storage.io()).stream()
              .map(ManifestFile::path)
              .map(storage::locate)
              .toList());
    }
    files = state.plan(Expressions.alwaysTrue(), file -> true, false);
    deleteFiles =
        files.stream()
            .flatMap(file -> file.deletes().stream())
            .map(DeleteFile::location)
            .distinct()
            .map(storage::locate)
            .toList();
    guard.require(files.stream().map(IcebergFile::location).toList());
    guard.require(deleteFiles);
  }

  @Override
  public @Nullable String id() {
    Snapshot snapshot = state.snapshot();
    return snapshot == null ? null : Long.toString(snapshot.snapshotId());
  }

  @Override
  public Location root() {
    return state.storage().locate(state.metadata().location());
  }

  @Override
  public Schema schema() {
    return state.schema();
  }

  @Override
  public List<SnapshotFile> files() {
    return Collections.unmodifiableList(files);
  }

  @Override
  public List<Location> deleteFiles() {
    return deleteFiles;
  }

  @Override
  public BitSet plan(RowFilter filter) throws IOException {
    return state.storage().call(state.name(), () -> matching(state.loosely(filter)));
  }

  private BitSet matching(Expression rows) throws IOException {
    Set<String> paths =
        (rows.op() == Expression.Operation.TRUE ? files : state.plan(rows, file -> true, false))
            .stream().map(IcebergFile::path).collect(Collectors.toSet());
    var matching = new BitSet();
    for (int index = 0; index < files.size(); index++) {
      if (paths.contains(files.get(index).path())) {
        files.get(index).requireReadable();
        matching.set(index);
      }
    }
    return matching;
  }
}
