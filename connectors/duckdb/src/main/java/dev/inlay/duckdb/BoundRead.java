package dev.inlay.duckdb;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A call of {@code read_inlay} whose columns are known. It holds nothing open, and may be executed
 * many times.
 *
 * @param columns of all files, or with {@code union_by_name = false} of the first
 */
record BoundRead(BoundFiles files, TableColumns columns, ReadCounters counters) {
  long estimatedRows() {
    return files.estimatedRows(columns.table());
  }

  /**
   * Starts one execution.
   *
   * @param wanted the positions of the columns to return
   * @param conditions what DuckDB will ask of each row; those that cannot meet them may be left out
   * @param takesCodes whether the vectors to fill are {@link NativeVector}s
   */
  SharedScan start(
      List<Integer> wanted, List<Term> conditions, boolean takesCodes, AllowedPaths access)
      throws IOException {
    // A prepared statement outlives the settings that it was bound under.
    if (!access.isUnrestricted()) {
      access.require(files.locations());
    }
    TableColumns read = columns;
    Table table = files.open(columns.table(), () -> new Conditions(columns).filter(conditions));
    if (!table.equals(columns.table())) {
      read = TableColumns.of(table);
      for (int column = 0; column < columns.names().size(); column++) {
        requireSameType(column, read);
      }
    }
    var leaves = new ArrayList<Column>();
    var coded = new ArrayList<Column>();
    var types = new ArrayList<FieldType>();
    for (int column : wanted) {
      int field = read.names().indexOf(columns.names().get(column));
      leaves.addAll(read.leaves(field));
      types.add(read.types().get(field));
      if (takesCodes && read.isPlainText(field)) {
        coded.addAll(read.leaves(field));
      }
    }
    RowFilter hint = new Conditions(read).filter(conditions);
    TableScan scan = read.table().scan().columns(leaves).keepDictionaries(coded).hint(hint).build();
    return new SharedScan(read.table(), scan, types, counters);
  }

  private void requireSameType(int column, TableColumns read) throws IOException {
    String name = columns.names().get(column);
    String expected = columns.types().get(column).sql();
    int field = read.names().indexOf(name);
    String found = field < 0 ? "another name" : read.types().get(field).sql();
    if (!found.equals(expected)) {
      throw new IOException(
          "column %s is %s in %s, but other files need %s; leave out union_by_name = false"
              .formatted(name, expected, columns.table().files().get(0), found));
    }
  }
}
