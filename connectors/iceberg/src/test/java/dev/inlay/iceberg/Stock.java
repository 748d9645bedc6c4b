package dev.inlay.iceberg;

import static org.apache.iceberg.MetadataColumns.FILE_PATH;
import static org.apache.iceberg.MetadataColumns.ROW_POSITION;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.ContentFileUtil;

/** Writes and reads a table with Iceberg's own code alone. */
record Stock(Table table) {
  Record row(Object... values) {
    Record row = GenericRecord.create(table.schema());
    for (int i = 0; i < values.length; i++) {
      row.set(i, values[i]);
    }
    return row;
  }

  void append(Record... rows) throws IOException {
    append(List.of(rows), FileFormat.PARQUET);
  }

  void append(List<Record> rows, FileFormat format) throws IOException {
    table.refresh();
    Map<PartitionKey, List<Record>> partitions = new HashMap<>();
    for (Record row : rows) {
      var key = new PartitionKey(table.spec(), table.schema());
      key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
      partitions.computeIfAbsent(key, absent -> new ArrayList<>()).add(row);
    }
    AppendFiles append = table.newAppend();
    var writers = new GenericFileWriterFactory.Builder(table).dataFileFormat(format).build();
    for (Map.Entry<PartitionKey, List<Record>> partition : partitions.entrySet()) {
      StructLike key = table.spec().isPartitioned() ? partition.getKey() : null;
      var writer = writers.newDataWriter(newFile(format, table.spec(), key), table.spec(), key);
      try (writer) {
        writer.write(partition.getValue());
      }
      append.appendFile(writer.toDataFile());
    }
    append.commit();
  }

  private EncryptedOutputFile newFile(FileFormat format, PartitionSpec spec, StructLike key) {
    OutputFileFactory files = files(format);
    return spec.isPartitioned() ? files.newOutputFile(spec, key) : files.newOutputFile();
  }

  private OutputFileFactory files(FileFormat format) {
    return OutputFileFactory.builderFor(table, 0, 0)
        .format(format)
        .operationId(UUID.randomUUID().toString())
        .build();
  }

  /** With deletion vectors from version 3, and before that with one file for each partition. */
  void deleteByPosition(Predicate<Record> doomed, FileFormat format) throws IOException {
    table.refresh();
    Map<String, Set<Long>> spared = new HashMap<>();
    Map<String, Set<Long>> hit = new TreeMap<>();
    for (Record row : read(TypeUtil.join(table.schema(), new Schema(FILE_PATH, ROW_POSITION)))) {
      (doomed.test(row) ? hit : spared)
          .computeIfAbsent(row.getField(FILE_PATH.name()).toString(), file -> new TreeSet<>())
          .add((Long) row.getField(ROW_POSITION.name()));
    }
    if (hit.isEmpty()) {
      return;
    }
    List<FileScanTask> tasks =
        tasks().stream().filter(task -> hit.containsKey(task.file().location())).toList();
    RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    if (TableUtil.formatVersion(table) >= 3) {
      addVectors(tasks, spared, delta);
    } else {
      addPositions(tasks, hit, format, delta);
    }
    delta.commit();
  }

  private void addVectors(List<FileScanTask> tasks, Map<String, Set<Long>> spared, RowDelta delta)
      throws IOException {
    var writer = new BaseDVFileWriter(files(FileFormat.PUFFIN), path -> null);
    try (writer) {
      for (FileScanTask task : tasks) {
        DataFile file = task.file();
        for (long position = 0; position < file.recordCount(); position++) {
          if (!spared.getOrDefault(file.location(), Set.of()).contains(position)) {
            writer.delete(file.location(), position, task.spec(), file.partition());
          }
        }
        task.deletes().stream().filter(ContentFileUtil::isFileScoped).forEach(delta::removeDeletes);
      }
    }
    writer.result().deleteFiles().forEach(delta::addDeletes);
  }

  private void addPositions(
      List<FileScanTask> tasks, Map<String, Set<Long>> hit, FileFormat format, RowDelta delta)
      throws IOException {
    var writers = new GenericFileWriterFactory.Builder(table).deleteFileFormat(format).build();
    for (List<FileScanTask> partition : byPartition(tasks)) {
      PartitionSpec spec = partition.get(0).spec();
      StructLike key = spec.isPartitioned() ? partition.get(0).partition() : null;
      var writer = writers.newPositionDeleteWriter(newFile(format, spec, key), spec, key);
      try (writer) {
        for (String path :
            partition.stream().map(task -> task.file().location()).sorted().toList()) {
          for (long position : hit.get(path)) {
            writer.write(PositionDelete.<Record>create().set(path, position));
          }
        }
      }
      delta.addDeletes(writer.toDeleteFile());
    }
  }

  private static List<List<FileScanTask>> byPartition(List<FileScanTask> tasks) {
    Map<String, List<FileScanTask>> partitions = new TreeMap<>();
    for (FileScanTask task : tasks) {
      String name = task.spec().specId() + "/" + task.spec().partitionToPath(task.partition());
      partitions.computeIfAbsent(name, absent -> new ArrayList<>()).add(task);
    }
    return List.copyOf(partitions.values());
  }

  /** Deletes, in every partition, the rows that equal one of these in the named columns. */
  void deleteByEquality(Predicate<Record> doomed, FileFormat format, String... columns)
      throws IOException {
    table.refresh();
    Schema keys = table.schema().select(columns);
    List<Record> rows = read(keys).stream().filter(doomed).map(row -> only(keys, row)).toList();
    if (rows.isEmpty()) {
      return;
    }
    var writers =
        new GenericFileWriterFactory.Builder(table)
            .deleteFileFormat(format)
            .equalityDeleteRowSchema(keys)
            .equalityFieldIds(
                List.of(columns).stream()
                    .mapToInt(name -> keys.findField(name).fieldId())
                    .toArray())
            .build();
    RowDelta delta = table.newRowDelta();
    for (List<FileScanTask> partition : byPartition(tasks())) {
      PartitionSpec spec = partition.get(0).spec();
      StructLike key = spec.isPartitioned() ? partition.get(0).partition() : null;
      var writer = writers.newEqualityDeleteWriter(newFile(format, spec, key), spec, key);
      try (writer) {
        writer.write(rows);
      }
      delta.addDeletes(writer.toDeleteFile());
    }
    delta.commit();
  }

  List<FileScanTask> tasks() throws IOException {
    table.refresh();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles()) {
      List<FileScanTask> all = new ArrayList<>();
      tasks.forEach(all::add);
      return all;
    }
  }

  Set<DeleteFile> deletes() throws IOException {
    Set<DeleteFile> all = new HashSet<>();
    tasks().forEach(task -> all.addAll(task.deletes()));
    return all;
  }

  List<String> rows() throws IOException {
    table.refresh();
    return text(read(table.schema()));
  }

  List<String> rowsWithLineage() throws IOException {
    table.refresh();
    boolean has = table.currentSnapshot() != null && table.currentSnapshot().firstRowId() != null;
    return text(read(has ? MetadataColumns.schemaWithRowLineage(table.schema()) : table.schema()));
  }

  List<String> rowsAt(long snapshot) throws IOException {
    Schema schema = table.schemas().get(table.snapshot(snapshot).schemaId());
    return text(read(IcebergGenerics.read(table).useSnapshot(snapshot), schema));
  }

  static List<String> text(List<Record> rows) {
    return rows.stream().map(Rows::text).sorted().toList();
  }

  List<Record> read(Schema columns) throws IOException {
    return read(IcebergGenerics.read(table), columns);
  }

  private static List<Record> read(IcebergGenerics.ScanBuilder scan, Schema columns)
      throws IOException {
    List<Record> rows = new ArrayList<>();
    try (CloseableIterable<Record> all = scan.project(columns).build()) {
      all.forEach(row -> rows.add(only(columns, row)));
    }
    return rows;
  }

  /** Iceberg adds the columns that its deletes need. */
  private static Record only(Schema columns, Record row) {
    Record kept = GenericRecord.create(columns);
    columns.columns().forEach(field -> kept.setField(field.name(), row.getField(field.name())));
    return kept;
  }
}
