package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import dev.inlay.tables.files.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one file gives a table's leaves.
 *
 * @param storedLeaves how many the file has. A source beyond them is a partition key.
 * @param partitionValues the slot of each key, or null for a null
 */
record TableFile(
    int index,
    Location location,
    List<LeafSource> sources,
    int storedLeaves,
    List<byte @Nullable []> partitionValues) {

  /** Fails if the file cannot give the leaf. */
  LeafSource source(Column leaf) throws InlayException {
    LeafSource source = sources.get(leaf.index());
    if (source instanceof LeafSource.Unreadable fault) {
      throw new InlayException(new Place("column " + leaf), fault.reason()).at(location.toString());
    }
    return source;
  }

  @Nullable Column storedAs(Column leaf) {
    return sources.get(leaf.index()) instanceof LeafSource.Present present
            && present.from().index() < storedLeaves
        ? present.from()
        : null;
  }

  /** For a leaf that is the same in all the file's rows, one such row; otherwise null. */
  @Nullable ColumnVector constant(LeafSource source, Column leaf) throws InlayException {
    if (source instanceof LeafSource.Constant constant) {
      return constant.row();
    }
    if (source instanceof LeafSource.Nulls nulls) {
      var row = new VectorBuilder(leaf.type());
      row.addNull(0, nulls.level());
      return row.view();
    }
    if (!(source instanceof LeafSource.Present key) || key.from().index() < storedLeaves) {
      return null;
    }
    ColumnVector row = keyRow(key.from(), partitionValues.get(key.from().index() - storedLeaves));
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
