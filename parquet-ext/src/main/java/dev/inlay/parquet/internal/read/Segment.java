package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;

/** A run of a chunk's rows that has been decoded, from which rows are picked. */
final class Segment {
  private final Workspace workspace;
  private VectorBuilder picked;
  private ColumnVector vector;
  private long start;

  Segment(ColumnType type, Workspace workspace) {
    this.workspace = workspace;
    this.picked = new VectorBuilder(type);
    this.vector = picked.view();
  }

  void set(long start, ColumnVector vector) {
    this.start = start;
    this.vector = vector;
  }

  ColumnVector vector() {
    return vector;
  }

  long end() {
    return start + vector.rowCount();
  }

  /** Valid until the next call. */
  ColumnVector pick(Rows rows) {
    if (rows.count() == vector.rowCount()) {
      return vector;
    }
    if (!picked.type().equals(vector.type())) {
      picked = new VectorBuilder(vector.type());
    }
    picked.clear();
    if (rows.isRun()) {
      int from = vector.skipRows(0, (int) (rows.first() - start));
      picked.addSlots(vector, from, vector.skipRows(from, rows.count()));
    } else {
      picked.addRows(
          vector, rows.offsetsFrom(start, workspace.scratch(rows.count())), rows.count());
    }
    return picked.view();
  }
}
