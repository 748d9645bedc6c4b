package dev.inlay.iceberg;

import dev.inlay.iceberg.internal.rewrite.RewriteRun;
import dev.inlay.iceberg.internal.scan.IcebergSnapshot;
import dev.inlay.iceberg.internal.scan.TableState;
import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.tables.convert.TreeListener;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ReadGuard;
import dev.inlay.tables.managed.TableConversion;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.jspecify.annotations.Nullable;

/** An Iceberg table, as one metadata file has it. */
record IcebergTable(
    String name, TableMetadata metadata, TableStorage storage, ReadGuard guard, Committer committer)
    implements ManagedTable {
  /** Gives the means to change the table, or says why there are none. */
  interface Committer {
    TableOperations open() throws IOException;
  }

  @Override
  public String format() {
    return "Iceberg format version " + metadata.formatVersion();
  }

  @Override
  public List<Commit> history() {
    return metadata.snapshots().stream()
        .sorted(
            Comparator.comparingLong(Snapshot::sequenceNumber)
                .thenComparingLong(Snapshot::timestampMillis))
        .map(
            snapshot ->
                new Commit(
                    Long.toString(snapshot.snapshotId()),
                    Instant.ofEpochMilli(snapshot.timestampMillis()),
                    Objects.requireNonNullElse(snapshot.operation(), ""),
                    namesOf(snapshot)))
        .toList();
  }

  private List<String> namesOf(Snapshot snapshot) {
    return metadata.refs().entrySet().stream()
        .filter(ref -> ref.getValue().snapshotId() == snapshot.snapshotId())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  @Override
  public TableSnapshot snapshot(@Nullable String version) throws IOException {
    return storage.call(
        name, () -> new IcebergSnapshot(new TableState(name, metadata, storage, version), guard));
  }

  @Override
  public boolean convert(TableConversion request, TreeListener listener) throws IOException {
    var run = new RewriteRun(new TableState(name, metadata, storage, null), request, listener);
    TableOperations operations = committer.open();
    return storage.call(name, () -> run.perform(operations));
  }

  @Override
  public String toString() {
    return name;
  }
}
