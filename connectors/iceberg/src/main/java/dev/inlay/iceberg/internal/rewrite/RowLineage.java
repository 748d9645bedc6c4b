package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * From format version 3, a row has an id and the sequence number of its last change. Unless its
 * file stores them, they follow from the file's own, which a new file cannot take over.
 */
final class RowLineage {
  static final Set<Integer> IDS =
      Set.of(
          MetadataColumns.ROW_ID.fieldId(), MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId());

  private final Schema schema;
  private final List<Inherited> columns = new ArrayList<>();
  private boolean inherited;

  /** A column whose nulls stand for {@code first + step * position}. */
  private record Inherited(Column column, long first, int step, VectorBuilder values) {}

  RowLineage(IcebergFile file, InlayFile input) throws IOException {
    // A file in which only the new columns had ids would no longer be read by its names.
    MessageType stored = file.identify(input.schema().messageType());
    Long firstRowId = file.data().firstRowId();
    if (firstRowId == null) {
      schema = Schema.of(stored);
      return;
    }
    NestedField id = MetadataColumns.ROW_ID;
    NestedField changed = MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER;
    schema = Schema.of(with(with(stored, id), changed));
    add(id, firstRowId, 1, input);
    add(changed, file.data().dataSequenceNumber(), 0, input);
  }

  private static MessageType with(MessageType schema, NestedField field) {
    List<Type> fields = new ArrayList<>(schema.getFields());
    if (fields.stream().noneMatch(type -> is(type, field))) {
      fields.add(Types.optional(PrimitiveTypeName.INT64).id(field.fieldId()).named(field.name()));
    }
    return new MessageType(schema.getName(), fields);
  }

  private static boolean is(Type type, NestedField field) {
    return type.getId() != null && type.getId().intValue() == field.fieldId();
  }

  private void add(NestedField field, long first, int step, InlayFile input) throws IOException {
    Column column =
        schema.columns().stream()
            .filter(leaf -> is(leaf.primitiveType(), field))
            .findAny()
            .orElseThrow();
    List<Column> stored = input.schema().columns();
    inherited |= column.index() >= stored.size() || input.nullCount(stored.get(column.index())) > 0;
    columns.add(new Inherited(column, first, step, new VectorBuilder(column.type())));
  }

  /** The file's schema with its fields' ids, and with both columns if its rows have a lineage. */
  Schema schema() {
    return schema;
  }

  List<String> columnNames() {
    return columns.stream().map(each -> each.column().name()).toList();
  }

  /** Whether any row's lineage would be lost with the file. */
  boolean isInherited() {
    return inherited;
  }

  /** The vectors of {@link #schema} for a batch of all the file's columns. */
  List<ColumnVector> complete(Batch batch) {
    int stored = batch.columns().size();
    List<ColumnVector> vectors = new ArrayList<>();
    for (int column = 0; column < stored; column++) {
      vectors.add(batch.column(column));
    }
    for (Inherited each : columns) {
      int index = each.column().index();
      ColumnVector own = index < stored ? batch.column(index) : null;
      VectorBuilder values = each.values();
      values.clear();
      for (int row = 0; row < batch.rowCount(); row++) {
        values.addLong(
            0,
            own == null || own.isNull(row)
                ? each.first() + each.step() * batch.rowNumber(row)
                : own.getLong(row));
      }
      if (own == null) {
        vectors.add(values.view());
      } else {
        vectors.set(index, values.view());
      }
    }
    return vectors;
  }
}
