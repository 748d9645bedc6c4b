package dev.inlay.parquet;

import dev.inlay.parquet.internal.filter.FilterTrees;
import dev.inlay.parquet.internal.filter.PredicateTranslator;
import dev.inlay.parquet.internal.read.OpenFile;
import dev.inlay.parquet.internal.scan.Pruning;
import dev.inlay.parquet.internal.scan.RunningScan;
import dev.inlay.parquet.internal.scan.ScanRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Describes a scan: by default, every column of every row. A row is returned if it meets all that
 * is set of filters, row numbers, row groups and byte range. A name, column or number that the file
 * does not have is an {@link IllegalArgumentException}.
 */
public final class ScanBuilder {
  private static final int DEFAULT_BATCH_ROWS = 4096;

  private final OpenFile file;
  private final BitSet rowGroups = new BitSet();
  private List<Column> columns;
  private RowFilter filter = RowFilter.all();
  private long @Nullable [] rows;
  private int batchRows = DEFAULT_BATCH_ROWS;
  private Predicate<Column> keepsDictionary = column -> false;

  ScanBuilder(OpenFile file) {
    this.file = file;
    this.columns = file.schema().columns();
    rowGroups.set(0, file.rowGroupCount());
  }

  /** The leaves to return. With none, batches only count and number their rows. */
  public ScanBuilder columns(List<Column> columns) {
    columns.forEach(file::requireColumn);
    this.columns = List.copyOf(columns);
    return this;
  }

  /** Leaves or whole groups, named as for {@link Schema#resolve}. */
  public ScanBuilder columns(String... names) {
    List<Column> found = new ArrayList<>();
    for (String name : names) {
      found.addAll(file.schema().resolve(name));
    }
    return columns(found);
  }

  /** Keeps only the rows that pass. The filter's columns need not be among those returned. */
  public ScanBuilder filter(RowFilter filter) {
    FilterTrees.columns(filter).forEach(file::requireColumn);
    this.filter = RowFilter.and(this.filter, filter);
    return this;
  }

  /**
   * Keeps the rows that parquet-java's record filter keeps. As there, null differs from every
   * value, and a column that the file lacks is null in every row.
   */
  public ScanBuilder filter(FilterPredicate predicate) {
    return filter(PredicateTranslator.translate(predicate, file.schema()));
  }

  /** Keeps only these rows, numbered from 0. They come once each, in file order. */
  public ScanBuilder rows(long... numbers) {
    long[] sorted = numbers.clone();
    Arrays.sort(sorted);
    for (long number : sorted) {
      if (number < 0 || number >= file.rowCount()) {
        throw new IllegalArgumentException(
            "there is no row %d: the file has %d rows, numbered from 0"
                .formatted(number, file.rowCount()));
      }
    }
    rows = sorted;
    return this;
  }

  /** Keeps only these row groups, numbered from 0. */
  public ScanBuilder rowGroups(int... ordinals) {
    var chosen = new BitSet();
    for (int ordinal : ordinals) {
      chosen.set(file.requireRowGroup(ordinal));
    }
    rowGroups.and(chosen);
    return this;
  }

  /**
   * Keeps the row groups whose midpoint, by the standard footer, is at or after byte {@code start}
   * and before byte {@code end}. Ranges that tile the file therefore return each row once.
   */
  public ScanBuilder range(long start, long end) {
    for (int ordinal = 0; ordinal < file.rowGroupCount(); ordinal++) {
      long midpoint = file.midpoint(ordinal);
      if (midpoint < start || midpoint >= end) {
        rowGroups.clear(ordinal);
      }
    }
    return this;
  }

  /**
   * The most rows in a batch; 4,096 by default. Large values and page ends make batches smaller.
   */
  public ScanBuilder batchRows(int batchRows) {
    if (batchRows < 1) {
      throw new IllegalArgumentException("a batch holds at least one row, not " + batchRows);
    }
    this.batchRows = batchRows;
    return this;
  }

  /** Lets batches hold codes and a {@link Batch#dictionary} where pages are stored that way. */
  public ScanBuilder keepDictionaries(boolean keep) {
    keepsDictionary = column -> keep;
    return this;
  }

  /** Like {@link #keepDictionaries(boolean)}, for some columns only. */
  public ScanBuilder keepDictionaries(Collection<Column> columns) {
    keepsDictionary = Set.copyOf(columns)::contains;
    return this;
  }

  /** Reads nothing yet. */
  public Scan build() {
    var request =
        new ScanRequest(
            columns, (BitSet) rowGroups.clone(), rows, batchRows, keepsDictionary, Pruning.ALL);
    return new Scan(file.schema(), new RunningScan(file, request, filter));
  }
}
