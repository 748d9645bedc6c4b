package dev.inlay.tables.internal;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.nested.Shape;
import java.util.Arrays;
import java.util.List;

/** Finds the source of each of a table's leaves in one form of file. */
final class FormMapping {
  private final FileForm form;
  private final List<Column> fileColumns;
  private final List<Column> tableColumns;
  private final LeafSource[] sources;

  private FormMapping(FileForm form, Schema table) {
    this.form = form;
    this.fileColumns = form.columns();
    this.tableColumns = table.columns();
    this.sources = new LeafSource[tableColumns.size()];
  }

  /** The sources, in the order of the table's leaves. */
  static List<LeafSource> of(FileForm form, Schema table, List<UnitedField> fields) {
    var mapping = new FormMapping(form, table);
    List<Shape> shapes = Shape.of(table.messageType());
    for (int i = 0; i < shapes.size(); i++) {
      Shape from = fields.get(i).shapes().get(form);
      if (from == null) {
        mapping.fill(shapes.get(i), new LeafSource.Nulls(0));
      } else {
        mapping.map(fields.get(i), from, shapes.get(i), new int[0]);
      }
    }
    return List.of(mapping.sources);
  }

  /** {@code outer} has the table's definition level for each of the file's above this field. */
  private void map(UnitedField field, Shape from, Shape to, int[] outer) {
    if (UnitedField.isNullType(from) && to.nullable()) {
      fill(to, nulls(from, from.presentLevel() - (from.nullable() ? 1 : 0), outer, to));
      return;
    }
    int[] levels = Arrays.copyOf(outer, from.presentLevel() + 1);
    if (from.nullable()) {
      levels[from.presentLevel() - 1] = to.presentLevel() - 1;
    }
    levels[from.presentLevel()] = to.presentLevel();
    if (to.kind() == Shape.Kind.LEAF) {
      Column source = fileColumns.get(from.column());
      Column target = tableColumns.get(to.column());
      Widening widening = Widening.between(source.leafType(), target.leafType());
      sources[to.column()] = new LeafSource.Present(source, target, levels, widening);
    }
    for (int i = 0; i < to.children().size(); i++) {
      UnitedField child = field.children().get(i);
      Shape target = to.children().get(i);
      Shape source = child.shapes().get(form);
      if (source == null) {
        fill(target, nulls(from, from.presentLevel(), levels, target));
      } else {
        map(child, source, target, levels);
      }
    }
  }

  /** The field {@code to} is null wherever the first leaf of {@code guide} reaches a level. */
  private LeafSource nulls(Shape guide, int reached, int[] outer, Shape to) {
    int level = to.presentLevel() - 1;
    if (reached == 0) {
      return new LeafSource.Nulls(level);
    }
    Column leaf = fileColumns.get(guide.column());
    int[] levels = Arrays.copyOf(outer, leaf.type().maxDefinition() + 1);
    Arrays.fill(levels, reached, levels.length, level);
    return new LeafSource.Absent(leaf, levels, guide.repetition(), null);
  }

  private void fill(Shape field, LeafSource source) {
    if (field.kind() == Shape.Kind.LEAF) {
      sources[field.column()] = source;
    }
    field.children().forEach(child -> fill(child, source));
  }
}
