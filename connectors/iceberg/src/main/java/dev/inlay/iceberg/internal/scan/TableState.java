package dev.inlay.iceberg.internal.scan;

import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Schema;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** One snapshot of one metadata file, which no later commit changes. Iceberg plans its scans. */
public final class TableState {
  private static final int NEWEST_FORMAT = 3;

  /** Manifests are read by several threads, and so come in any order. */
  private static final Comparator<DataFile> AS_WRITTEN =
      Comparator.comparing(
              DataFile::dataSequenceNumber, Comparator.nullsFirst(Comparator.<Long>naturalOrder()))
          .thenComparing(
              DataFile::manifestLocation, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
          .thenComparing(DataFile::pos, Comparator.nullsFirst(Comparator.<Long>naturalOrder()));

  private final String name;
  private final TableMetadata metadata;
  private final TableStorage storage;
  private final Table table;
  private final TableScan scan;
  private final Schema schema;

  /** The version is that of {@link dev.inlay.tables.managed.ManagedTable#snapshot}. */
  public TableState(
      String name, TableMetadata metadata, TableStorage storage, @Nullable String version)
      throws IOException {
    if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw new IOException(name + " is encrypted; go through the table's own engine");
    } else if (metadata.formatVersion() > NEWEST_FORMAT) {
      throw new IOException(
          "%s has Iceberg's format version %d, and Inlay knows those up to %d"
              .formatted(name, metadata.formatVersion(), NEWEST_FORMAT));
    }
    this.name = name;
    this.metadata = metadata;
    this.storage = storage;
    this.table = new BaseTable(new StaticTableOperations(metadata, storage.io()), name);
    this.scan = version == null ? table.newScan() : scanAt(version);
    this.schema = ParquetSchemas.of(scan.schema().columns());
  }

  private TableScan scanAt(String version) throws IOException {
    for (Snapshot snapshot : metadata.snapshots()) {
      if (Long.toString(snapshot.snapshotId()).equals(version)) {
        return table.newScan().useSnapshot(snapshot.snapshotId());
      }
    }
    if (metadata.ref(version) != null) {
      return table.newScan().useRef(version);
    }
    Long id;
    try {
      long millis = OffsetDateTime.parse(version.replace(' ', 'T')).toInstant().toEpochMilli();
      id = SnapshotUtil.nullableSnapshotIdAsOfTime(table, millis);
    } catch (DateTimeParseException | ArithmeticException noTime) {
      throw new IOException(
          "%s has no snapshot, branch or tag '%s'; inlay inspect lists them. A time needs its zone, as in 2026-01-31T12:00:00Z"
              .formatted(name, version),
          noTime);
    }
    if (id == null) {
      throw new IOException("%s keeps no snapshot as old as %s".formatted(name, version));
    }
    return table.newScan().useSnapshot(id);
  }

  public String name() {
    return name;
  }

  public TableMetadata metadata() {
    return metadata;
  }

  public TableStorage storage() {
    return storage;
  }

  public Table table() {
    return table;
  }

  /** Null if nothing was ever written. */
  public @Nullable Snapshot snapshot() {
    return scan.snapshot();
  }

  public Schema schema() {
    return schema;
  }

  /** A condition that every row meets which passes the filter. */
  public Expression loosely(RowFilter filter) {
    return new ScanExpressions(scan.schema(), metadata.schema()).of(filter);
  }

  /** The chosen files that may hold matching rows, each with all of its deletes. */
  public List<IcebergFile> plan(Expression rows, Predicate<DataFile> chosen, boolean withMetrics)
      throws IOException {
    // Otherwise the deletes of rows that do not match would be left out.
    TableScan planned = scan.filter(rows).ignoreResiduals();
    var fields = new FieldIds(scan.schema(), metadata);
    var deletes = new DeleteFiles(storage, fields);
    List<IcebergFile> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        (withMetrics ? planned.includeColumnStats() : planned).planFiles()) {
      for (FileScanTask task : tasks) {
        if (chosen.test(task.file())) {
          files.add(new IcebergFile(task.file(), task.spec(), task.deletes(), deletes));
        }
      }
    } catch (BufferUnderflowException e) {
      throw new IOException(
          name + " is damaged: a bound in its manifests has too few bytes for its column's type",
          e);
    }
    files.sort(Comparator.comparing(IcebergFile::data, AS_WRITTEN));
    return files;
  }
}
