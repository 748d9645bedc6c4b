package dev.inlay.tables.internal;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.nested.Shape.Kind;
import dev.inlay.parquet.types.GroupKind;
import dev.inlay.tables.managed.SnapshotFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Finds the source of each leaf of a snapshot in one of its files, by the fields' ids. */
final class IdMapping {
  private final SnapshotFile file;
  private final List<Column> fileColumns;
  private final List<Column> tableColumns;
  private final LeafSource[] sources;

  private IdMapping(SnapshotFile file, Schema stored, Schema table) {
    this.file = file;
    this.fileColumns = stored.columns();
    this.tableColumns = table.columns();
    this.sources = new LeafSource[tableColumns.size()];
  }

  /** The sources, in the order of the table's leaves, in a list that may be added to. */
  static List<LeafSource> of(SnapshotFile file, Schema stored, Schema table) throws IOException {
    var mapping = new IdMapping(file, stored, table);
    List<Shape> fields = Shape.of(file.identify(stored.messageType()));
    for (Shape field : Shape.of(table.messageType())) {
      mapping.member(null, fields, field, new int[] {0});
    }
    return new ArrayList<>(List.of(mapping.sources));
  }

  /** Maps a field of the file's struct {@code parent}, or of its root. */
  private void member(@Nullable Shape parent, List<Shape> siblings, Shape to, int[] outer) {
    for (Shape from : siblings) {
      if (isSame(from, to)) {
        map(from, to, outer);
        return;
      }
    }
    Column leaf = tableColumns.get(to.column());
    Type.ID id = to.source().getId();
    byte[] value =
        to.kind() == Kind.LEAF && id != null ? file.valueOf(id.intValue(), leaf.leafType()) : null;
    if (value == null && !to.nullable()) {
      refuse(to, "the table requires it, but the file lacks it");
    } else if (parent == null || parent.presentLevel() == 0) {
      fill(
          to,
          value == null
              ? new LeafSource.Nulls(to.presentLevel() - 1)
              : LeafSource.Constant.of(leaf, value));
    } else {
      fill(to, made(parent, parent.presentLevel(), outer, to, value));
    }
  }

  private static boolean isSame(Shape from, Shape to) {
    Type.ID id = to.source().getId();
    return id == null ? from.name().equals(to.name()) : id.equals(from.source().getId());
  }

  /** {@code outer} has the table's definition level for each of the file's above this field. */
  private void map(Shape from, Shape to, int[] outer) {
    int[] levels = Arrays.copyOf(outer, from.presentLevel() + 1);
    if (from.nullable()) {
      levels[from.presentLevel() - 1] = to.nullable() ? to.presentLevel() - 1 : LeafSource.NO_NULL;
    }
    levels[from.presentLevel()] = to.presentLevel();
    if (UnitedField.isNullType(from) && from.nullable() && to.nullable()) {
      fill(to, made(from, from.presentLevel() - 1, levels, to, null));
    } else if (from.kind() != to.kind()) {
      refuse(to, mismatch(from, to));
    } else if (to.kind() == Kind.LEAF) {
      leaf(from, to, levels);
    } else if (to.kind() == Kind.LIST) {
      map(from.element(), to.element(), levels);
    } else if (to.kind() == Kind.MAP) {
      int[] inEntry = Arrays.copyOf(levels, levels.length + 1);
      inEntry[levels.length] = to.element().presentLevel();
      for (int part = 0; part < 2; part++) {
        map(from.element().children().get(part), to.element().children().get(part), inEntry);
      }
    } else if (GroupKind.of(to.source()) == GroupKind.VARIANT
        && from.source().asGroupType().containsField("typed_value")) {
      refuse(to, "the file shreds this variant, which Inlay cannot join with others; leave it out");
    } else {
      to.children().forEach(child -> member(from, from.children(), child, levels));
    }
  }

  private void leaf(Shape from, Shape to, int[] levels) {
    Column source = fileColumns.get(from.column());
    Column target = tableColumns.get(to.column());
    if (Promotions.allows(source.leafType(), target.leafType())) {
      Widening widening = Promotions.widening(source.leafType(), target.leafType());
      sources[to.column()] = new LeafSource.Present(source, target, levels, widening);
    } else {
      refuse(to, mismatch(from, to));
    }
  }

  /** The field has the value, or is null, wherever the guide's first leaf reaches a level. */
  private LeafSource made(
      Shape guide, int reached, int[] outer, Shape to, byte @Nullable [] value) {
    Column leaf = fileColumns.get(guide.column());
    int[] levels = Arrays.copyOf(outer, leaf.type().maxDefinition() + 1);
    Arrays.fill(levels, reached, levels.length, to.presentLevel() - (value == null ? 1 : 0));
    return new LeafSource.Absent(leaf, levels, guide.repetition(), value);
  }

  private static String mismatch(Shape from, Shape to) {
    return "it is %s in the file, but %s in the table"
        .formatted(UnitedField.describe(from), UnitedField.describe(to));
  }

  private void refuse(Shape field, String reason) {
    fill(field, new LeafSource.Unreadable(reason));
  }

  private void fill(Shape field, LeafSource source) {
    if (field.kind() == Kind.LEAF) {
      sources[field.column()] = source;
    }
    field.children().forEach(child -> fill(child, source));
  }
}
