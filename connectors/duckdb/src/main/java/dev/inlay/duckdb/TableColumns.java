package dev.inlay.duckdb;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A table's top-level fields as DuckDB's columns. */
record TableColumns(Table table, List<Shape> fields, List<String> names, List<FieldType> types) {
  static TableColumns of(Table table) throws IOException {
    List<Shape> fields = Shape.of(table.schema().messageType());
    if (fields.isEmpty()) {
      Location name =
          table.snapshot().map(TableSnapshot::root).orElseGet(() -> table.files().get(0));
      throw new InlayException(new Place(name.toString()), "it has no columns");
    }
    BitSet zoned = ZonedColumns.of(table);
    List<FieldType> types = fields.stream().map(field -> FieldType.of(field, zoned::get)).toList();
    return new TableColumns(table, fields, FieldType.names(fields), types);
  }

  List<Column> leaves(int field) {
    List<Column> all = table.schema().columns();
    int end = field + 1 < fields.size() ? fields.get(field + 1).column() : all.size();
    return all.subList(fields.get(field).column(), end);
  }

  boolean isPlainText(int field) {
    Shape shape = fields.get(field);
    return shape.kind() == Shape.Kind.LEAF && shape.leafType().kind() == LeafKind.STRING;
  }

  /** The leaf at a path of DuckDB's names through structs, if that is where the path ends. */
  @Nullable Column leaf(List<String> path) {
    List<Shape> siblings = fields;
    Shape found = null;
    for (String name : path) {
      List<String> spellings = found == null ? names : FieldType.names(siblings);
      int index = spellings.stream().map(TableColumns::folded).toList().indexOf(folded(name));
      if (index < 0) {
        return null;
      }
      found = siblings.get(index);
      siblings = found.kind() == Shape.Kind.STRUCT ? found.children() : List.of();
    }
    return found == null || found.kind() != Shape.Kind.LEAF
        ? null
        : table.schema().columns().get(found.column());
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
