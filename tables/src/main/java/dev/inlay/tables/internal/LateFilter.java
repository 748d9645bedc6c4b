package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Tests a table's filter on decoded rows, where a file's own scan cannot test all of it. */
final class LateFilter {
  private LateFilter() {}

  static Stream<Column> columns(RowFilter filter) {
    return filter instanceof RowFilter.Leaf leaf
        ? Stream.of(leaf.column())
        : parts(filter).stream().flatMap(LateFilter::columns);
  }

  /** The rows that pass. The last of the batch's columns that is a leaf's holds its values. */
  static BitSet passing(RowFilter filter, Batch batch) {
    if (filter instanceof RowFilter.Leaf leaf) {
      ColumnVector vector = batch.column(batch.columns().lastIndexOf(leaf.column()));
      var passing = new BitSet();
      for (int row = 0, from = 0; row < batch.rowCount(); row++) {
        int to = vector.skipRows(from, 1);
        passing.set(row, FileFilters.keeps(leaf, vector, from, to));
        from = to;
      }
      return passing;
    }
    boolean all = filter instanceof RowFilter.And;
    var passing = new BitSet();
    passing.set(0, batch.rowCount(), all);
    for (RowFilter part : parts(filter)) {
      if (all) {
        passing.and(passing(part, batch));
      } else {
        passing.or(passing(part, batch));
      }
    }
    return passing;
  }

  private static List<RowFilter> parts(RowFilter filter) {
    return filter instanceof RowFilter.And and ? and.parts() : ((RowFilter.Or) filter).parts();
  }
}
