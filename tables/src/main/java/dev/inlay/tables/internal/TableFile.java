package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import dev.inlay.tables.files.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table remembers of one file.
 *
 * @param partitionValues the slot of each of the form's keys, or null for a null
 * @param firstRow the position of its first row in the table
 */
record TableFile(
    Location location,
    FileForm form,
    List<byte @Nullable []> partitionValues,
    long firstRow,
    long rowCount) {

  /** For a leaf that is the same in all the file's rows, one such row; otherwise null. */
  @Nullable ColumnVector constant(LeafSource source, Column leaf) throws InlayException {
    if (source instanceof LeafSource.Nulls nulls) {
      var row = new VectorBuilder(leaf.type());
      row.addNull(0, nulls.level());
      return row.view();
    }
    int stored = form.stored().columns().size();
    if (!(source instanceof LeafSource.Present key) || key.from().index() < stored) {
      return null;
    }
    ColumnVector row = keyRow(key.from(), partitionValues.get(key.from().index() - stored));
    try {
      return key.convert(row, new VectorBuilder(leaf.type()));
    } catch (InlayException unfit) {
      throw unfit.at(location.toString());
    }
  }

  /** One row of a partition key. */
  static ColumnVector keyRow(Column key, byte @Nullable [] value) {
    var row = new VectorBuilder(key.type());
    if (value == null) {
      row.addNull(0, 0);
    } else {
      row.addBytes(0, value, 0, value.length);
    }
    return row.view();
  }
}
