package dev.inlay.iceberg;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.types.SlotReader;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import dev.inlay.tables.TableScanBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.ByteBuffers;

/** Our rows and stock Iceberg's, as the same text. */
final class Rows {
  private final Batch batch;
  private final int[] slots;

  private Rows(Batch batch) {
    this.batch = batch;
    this.slots = new int[batch.columns().size()];
  }

  static List<String> of(Table table) throws IOException {
    return of(table, table.scan());
  }

  static List<String> of(Table table, TableScanBuilder builder) throws IOException {
    List<String> rows = new ArrayList<>();
    try (TableScan scan = builder.build()) {
      List<Shape> fields =
          Shape.of(
              table.schema().messageType(), scan.columns().stream().map(Column::index).toList());
      for (Batch batch; (batch = scan.next()) != null; ) {
        var reader = new Rows(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
          rows.add(reader.struct(fields));
        }
      }
    }
    return rows;
  }

  private String struct(List<Shape> fields) throws IOException {
    List<String> parts = new ArrayList<>();
    for (Shape field : fields) {
      parts.add(field.name() + "=" + read(field));
    }
    return "{" + String.join(", ", parts) + "}";
  }

  private String read(Shape shape) throws IOException {
    ColumnVector first = batch.column(shape.column());
    int level = first.definitionLevel(slots[shape.column()]);
    if (level < shape.presentLevel()) {
      skip(shape);
      return "null";
    } else if (shape.kind() == Shape.Kind.LEAF) {
      return text(SlotReader.of(shape.leafType()).read(first, slots[shape.column()]++));
    } else if (shape.kind() == Shape.Kind.STRUCT) {
      return struct(shape.children());
    } else if (level == shape.presentLevel()) {
      skip(shape);
      return "[]";
    }
    List<String> entries = new ArrayList<>();
    do {
      entries.add(read(shape.element()));
    } while (slots[shape.column()] < first.size()
        && first.repetitionLevel(slots[shape.column()]) == shape.element().repetition());
    return entries.toString();
  }

  private void skip(Shape shape) {
    if (shape.kind() == Shape.Kind.LEAF) {
      slots[shape.column()]++;
    }
    shape.children().forEach(this::skip);
  }

  static String text(Object value) {
    if (value instanceof Record record) {
      return record.struct().fields().stream()
          .map(field -> field.name() + "=" + text(record.getField(field.name())))
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(Rows::text).toList().toString();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> "{key=" + text(entry.getKey()) + ", value=" + text(entry.getValue()) + "}")
          .toList()
          .toString();
    } else if (value instanceof ByteBuffer bytes) {
      return text(ByteBuffers.toByteArray(bytes));
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return String.valueOf(value instanceof OffsetDateTime time ? time.toInstant() : value);
  }
}
