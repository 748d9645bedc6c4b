package dev.inlay.iceberg.internal.scan;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.SnapshotFile;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Reads the columns that an equality delete compares, in the same types from every file. */
final class KeyColumns {
  private static final byte[] NOTHING = {};

  private final DeleteFiles reader;
  private final ReadOptions options;
  private final List<NestedField> fields = new ArrayList<>();
  private final Schema schema;

  KeyColumns(DeleteFiles reader, List<Integer> ids, ReadOptions options) throws IOException {
    this.reader = reader;
    this.options = options;
    for (int id : ids) {
      // Two may lie in one struct, and a dropped column may have passed its name on.
      NestedField field = reader.fields().alone(id);
      fields.add(NestedField.from(field).withName(field.name() + "#" + id).asOptional().build());
    }
    this.schema = ParquetSchemas.of(fields);
    if (ids.isEmpty()
        || schema.columns().size() != ids.size()
        || schema.columns().stream().anyMatch(column -> column.type().isRepeated())) {
      throw new IOException(
          "an equality delete compares the fields %s, which are not all plain values"
              .formatted(ids));
    }
  }

  /** Gives each stored row's key, which is valid during the call, and its position. */
  void forEach(IcebergFile file, ObjLongConsumer<RowKey> action) throws IOException {
    var whole = new IcebergFile(file.content(), file.spec(), List.of(), reader);
    var key = new RowKey();
    long position = 0;
    try (TableScan scan = Table.of(new OneFile(schema, whole), options).scan().build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        for (int row = 0; row < batch.rowCount(); row++) {
          key.clear();
          for (int column = 0; column < fields.size(); column++) {
            add(batch.column(column), row, type(column), key);
          }
          action.accept(key, position++);
        }
      }
    }
  }

  private static void add(ColumnVector vector, int row, LeafType type, RowKey key) {
    int level = vector.definitionLevel(row);
    if (vector.isNull(row) || isNan(vector, row, type)) {
      key.add(level, NOTHING, 0, 0);
    } else {
      key.add(level, vector.data(), vector.start(row), vector.length(row));
    }
  }

  /** To Iceberg all NaNs are equal. */
  private static boolean isNan(ColumnVector vector, int row, LeafType type) {
    return type.kind() == LeafKind.FLOAT
        && Double.isNaN(type.width() == Float.BYTES ? vector.getFloat(row) : vector.getDouble(row));
  }

  Set<RowKey> keysIn(DeleteFile file) throws IOException {
    if (file.format() == FileFormat.AVRO) {
      return keysInAvro(file);
    }
    Set<RowKey> keys = new HashSet<>();
    forEach(
        new IcebergFile(file, PartitionSpec.unpartitioned(), List.of(), reader),
        (key, position) -> keys.add(key.copy()));
    return keys;
  }

  private Set<RowKey> keysInAvro(DeleteFile file) throws IOException {
    List<RowKey> keys = new ArrayList<>();
    for (int column = 0; column < fields.size(); column++) {
      NestedField field = fields.get(column);
      try (CloseableIterable<StructLike> rows =
          reader.avroRows(file, new org.apache.iceberg.Schema(field))) {
        int row = 0;
        for (StructLike values : rows) {
          if (column == 0) {
            keys.add(new RowKey());
          }
          add(values.get(0, Object.class), field, 0, type(column), keys.get(row++));
        }
      }
    }
    return new HashSet<>(keys);
  }

  private static void add(
      @Nullable Object value, NestedField field, int outerLevel, LeafType type, RowKey key) {
    int level = outerLevel + (value != null && field.isOptional() ? 1 : 0);
    if (value instanceof StructLike struct) {
      add(
          struct.get(0, Object.class),
          field.type().asStructType().fields().get(0),
          level,
          type,
          key);
      return;
    }
    boolean nan =
        type.kind() == LeafKind.FLOAT && value instanceof Number n && Double.isNaN(n.doubleValue());
    byte[] slot = nan ? null : StoredValues.slot(value, type);
    key.add(level, slot == null ? NOTHING : slot, 0, slot == null ? 0 : slot.length);
  }

  private LeafType type(int column) {
    return schema.columns().get(column).leafType();
  }

  /** A file as a table of its own. */
  private record OneFile(Schema schema, SnapshotFile file) implements TableSnapshot {
    @Override
    public @Nullable String id() {
      return null;
    }

    @Override
    public Location root() {
      return file.location();
    }

    @Override
    public List<SnapshotFile> files() {
      return List.of(file);
    }

    @Override
    public List<Location> deleteFiles() {
      return List.of();
    }

    @Override
    public BitSet plan(RowFilter filter) {
      return BitSet.valueOf(new long[] {1});
    }
  }
}
