package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.TableState;
import java.util.Objects;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.encryption.EncryptionManager;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** Has the last word on a rewrite, each time that Iceberg tries to commit it. */
final class GuardedOperations implements TableOperations {
  /**
   * A commit drops the deletes that are older than all data files, but Iceberg leaves the files
   * that it adds out of that count. So a rewrite of all old files would drop an equality delete
   * that came in while they were being converted.
   */
  static final class DeleteWouldBeLost extends ValidationException {
    private static final long serialVersionUID = 1;

    DeleteWouldBeLost(DeleteFile file) {
      super("the rewrite would drop %s", file.location());
    }
  }

  private final TableOperations table;
  private final TableState checked;
  private final long plannedSequence;
  private volatile boolean attempted;

  GuardedOperations(TableOperations table, TableState checked, long plannedSequence) {
    this.table = table;
    this.checked = checked;
    this.plannedSequence = plannedSequence;
  }

  /** Whether the catalog has been asked to commit. */
  boolean wasAttempted() {
    return attempted;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata next) {
    Snapshot planned = Objects.requireNonNull(checked.snapshot());
    ValidationException.check(
        Objects.equals(base.uuid(), checked.metadata().uuid()), "the table was replaced");
    ValidationException.check(
        planned.firstRowId() != null || base.currentSnapshot().firstRowId() == null,
        "the table's rows have been given ids");
    var after = new BaseTable(new StaticTableOperations(next, io()), checked.name());
    for (DeleteFile dropped :
        SnapshotChanges.builderFor(after)
            .snapshot(next.currentSnapshot())
            .build()
            .removedDeleteFiles()) {
      if (dropped.content() == FileContent.EQUALITY_DELETES
          && dropped.dataSequenceNumber() > plannedSequence) {
        throw new DeleteWouldBeLost(dropped);
      }
    }
    attempted = true;
    try {
      table.commit(base, next);
    } catch (CommitFailedException refusal) {
      // A rename or a request can succeed and still report a failure. The cleaning up that would
      // follow must not take files that the table now has.
      if (table.refresh().snapshot(next.currentSnapshot().snapshotId()) == null) {
        throw refusal;
      }
    }
  }

  @Override
  public TableMetadata current() {
    return table.current();
  }

  @Override
  public TableMetadata refresh() {
    return table.refresh();
  }

  @Override
  public FileIO io() {
    return table.io();
  }

  @Override
  public EncryptionManager encryption() {
    return table.encryption();
  }

  @Override
  public String metadataFileLocation(String fileName) {
    return table.metadataFileLocation(fileName);
  }

  @Override
  public LocationProvider locationProvider() {
    return table.locationProvider();
  }

  @Override
  public long newSnapshotId() {
    return table.newSnapshotId();
  }

  @Override
  public boolean requireStrictCleanup() {
    return table.requireStrictCleanup();
  }
}
