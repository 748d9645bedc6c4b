package dev.inlay.parquet.internal.record;

import static java.util.stream.Collectors.toSet;

import dev.inlay.parquet.internal.read.OpenFile;
import dev.inlay.parquet.internal.scan.Pruning;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.filter.UnboundRecordFilter;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.SchemaCompatibilityValidator;
import org.apache.parquet.filter2.statisticslevel.StatisticsFilter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.RecordMaterializer;
import org.jspecify.annotations.Nullable;

/** Shares out the stock reader's range and filter among row groups, the scan and the records. */
final class RowSelection<T> {
  private final OpenFile file;
  private final ParquetReadOptions options;
  private final RecordFilters<T> filters;
  private final @Nullable FilterPredicate predicate;
  private final Set<ColumnPath> unseenColumns;

  RowSelection(OpenFile file, RecordProjection<T> projection, ParquetReadOptions options) {
    this.file = file;
    this.options = options;
    this.filters = new RecordFilters<>(projection, options);
    this.predicate = filters.predicate();
    if (predicate != null) {
      SchemaCompatibilityValidator.validate(predicate, file.schema().messageType());
    }
    this.unseenColumns = filters.unseenColumns();
  }

  /**
   * Whether parquet-java returns rows that fail the predicate, so that its pruning decides which.
   */
  boolean dependsOnPruning() {
    if (predicate == null) {
      return false;
    }
    Set<String> unseen = unseenColumns.stream().map(ColumnPath::toDotString).collect(toSet());
    return !options.useRecordFilter()
        || filters.projection().columns().getLeaves().isEmpty()
        || file.schema().columns().stream()
            .anyMatch(column -> unseen.contains(String.join(".", column.path())));
  }

  /** The predicate, if the scan is to test each row with it. */
  @Nullable FilterPredicate scanPredicate() {
    return options.useRecordFilter() && (unseenColumns.isEmpty() || pruning().equals(Pruning.ALL))
        ? predicate
        : null;
  }

  Set<Pruning> pruning() {
    Set<Pruning> means = EnumSet.noneOf(Pruning.class);
    if (options.useStatsFilter()) {
      means.add(Pruning.STATISTICS);
    }
    if (options.useColumnIndexFilter()) {
      means.add(Pruning.PAGE_INDEX);
    }
    // The scan probes only for values within the statistics' bounds.
    if (options.useBloomFilter() && options.useStatsFilter()) {
      means.add(Pruning.BLOOM_FILTERS);
    }
    if (options.useDictionaryFilter()) {
      means.add(Pruning.DICTIONARIES);
    }
    return means;
  }

  /** The row groups to scan. parquet-java picks them, so that splits match its own. */
  int[] rowGroups() throws IOException {
    boolean pruneHere =
        predicate != null
            && scanPredicate() == null
            && options.useStatsFilter()
            && file.writer().trustsAll(file.schema().columns());
    if (!pruneHere && !StockView.limitsOrDecrypts(options)) {
      return IntStream.range(0, file.rowGroupCount()).toArray();
    }
    Set<Long> firstRows = new HashSet<>();
    for (BlockMetaData block : StockView.footer(file, options).getBlocks()) {
      if (block.getRowCount() > 0
          && !(pruneHere && StatisticsFilter.canDrop(predicate, block.getColumns()))) {
        firstRows.add(block.getRowIndexOffset());
      }
    }
    IntStream.Builder kept = IntStream.builder();
    for (int rowGroup = 0; rowGroup < file.rowGroupCount(); rowGroup++) {
      if (firstRows.contains(file.firstRow(rowGroup))) {
        kept.add(rowGroup);
      }
    }
    return kept.build().toArray();
  }

  /** The projection's materializer, behind the stock record filter where the scan is not enough. */
  RecordMaterializer<T> materializer() {
    return unseenColumns.isEmpty()
        ? filters.projection().materializer()
        : filters.filteringMaterializer();
  }

  @Nullable UnboundRecordFilter unboundFilter() {
    return filters.unbound();
  }
}
