package dev.inlay.tables;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.tables.internal.Inventory;
import dev.inlay.tables.internal.TableReading;
import dev.inlay.tables.internal.TableRequest;
import dev.inlay.tables.sql.Where;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes a scan: by default, every column of every row. A row is returned if it meets all
 * filters and row numbers that are set. A name, column or number that the table does not have is an
 * {@link IllegalArgumentException}.
 */
public final class TableScanBuilder {
  private static final int DEFAULT_BATCH_ROWS = 4096;

  private final Inventory table;
  private final String noun;
  private List<Column> columns;
  private RowFilter filter = RowFilter.all();
  private RowFilter hint = RowFilter.all();
  private Set<Column> coded = Set.of();
  private long @Nullable [] rows;
  private int batchRows = DEFAULT_BATCH_ROWS;

  TableScanBuilder(Inventory table, int fileCount) {
    this.table = table;
    this.noun = fileCount == 1 ? "file" : "table";
    this.columns = table.schema().columns();
  }

  /** Leaves of the table's schema. With none, batches only count and number their rows. */
  public TableScanBuilder columns(List<Column> columns) {
    for (Column column : columns) {
      requireOwn(column);
    }
    this.columns = List.copyOf(columns);
    return this;
  }

  /** Leaves or whole groups, named as for {@link dev.inlay.parquet.Schema#resolve}. */
  public TableScanBuilder columns(String... names) {
    List<Column> found = new ArrayList<>();
    for (String name : names) {
      found.addAll(table.schema().resolve(name));
    }
    return columns(found);
  }

  /** Keeps the rows that pass a filter on the table's columns, which need not be returned. */
  public TableScanBuilder filter(RowFilter filter) {
    requireOwn(filter);
    this.filter = RowFilter.and(this.filter, filter);
    return this;
  }

  /**
   * Like {@link #filter}, for an engine that tests the rows again. A row group may return failing
   * rows too, where so few fail that leaving them out would cost more than it saves.
   */
  public TableScanBuilder hint(RowFilter filter) {
    requireOwn(filter);
    this.hint = RowFilter.and(this.hint, filter);
    return this;
  }

  /** Lets these columns come as codes with a {@link Batch#dictionary} where a file has them so. */
  public TableScanBuilder keepDictionaries(Collection<Column> columns) {
    columns.forEach(this::requireOwn);
    this.coded = Set.copyOf(columns);
    return this;
  }

  /** Keeps the rows for which a SQL condition is true. */
  public TableScanBuilder where(String condition) {
    return filter(Where.parse(condition, table.schema()));
  }

  /** Keeps only these rows, numbered from 0 through all files. They come once each, in order. */
  public TableScanBuilder rows(long... numbers) {
    for (long number : numbers) {
      if (number < 0 || number >= table.rowCount()) {
        throw new IllegalArgumentException(
            "there is no row %d: the %s has %d rows, numbered from 0"
                .formatted(number, noun, table.rowCount()));
      }
    }
    rows = Arrays.stream(numbers).sorted().distinct().toArray();
    return this;
  }

  /** The most rows in a batch; 4,096 by default. */
  public TableScanBuilder batchRows(int batchRows) {
    if (batchRows < 1) {
      throw new IllegalArgumentException("a batch holds at least one row, not " + batchRows);
    }
    this.batchRows = batchRows;
    return this;
  }

  /** Opens nothing yet. */
  public TableScan build() {
    boolean onlyHints = filter.equals(RowFilter.all()) && !hint.equals(RowFilter.all());
    var request =
        new TableRequest(columns, RowFilter.and(filter, hint), onlyHints, rows, batchRows, coded);
    return new TableScan(columns, new TableReading(table, request));
  }

  private void requireOwn(RowFilter filter) {
    if (filter instanceof RowFilter.Leaf leaf) {
      requireOwn(leaf.column());
      return;
    }
    for (RowFilter part :
        filter instanceof RowFilter.And and ? and.parts() : ((RowFilter.Or) filter).parts()) {
      requireOwn(part);
    }
  }

  private void requireOwn(Column column) {
    List<Column> own = table.schema().columns();
    if (column.index() >= own.size() || !own.get(column.index()).equals(column)) {
      throw new IllegalArgumentException(
          "column " + column + " is from another schema than the table's");
    }
  }
}
