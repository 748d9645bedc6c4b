package dev.inlay.parquet.internal.record;

import java.util.HashSet;
import java.util.Set;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.filter.UnboundRecordFilter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.recordlevel.FilteringRecordMaterializer;
import org.apache.parquet.filter2.recordlevel.IncrementallyUpdatedFilterPredicateBuilder;
import org.apache.parquet.filter2.recordlevel.IncrementallyUpdatedFilterPredicateResetter;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.RecordMaterializer;
import org.jspecify.annotations.Nullable;

/** parquet-java's two ways of testing records one by one. Neither applies without a column. */
record RecordFilters<T>(RecordProjection<T> projection, ParquetReadOptions options) {
  @Nullable FilterPredicate predicate() {
    return options.getRecordFilter() instanceof FilterCompat.FilterPredicateCompat filter
        ? filter.getFilterPredicate()
        : null;
  }

  /** The predicate's columns outside the projection, which it sees as null in every row. */
  Set<ColumnPath> unseenColumns() {
    FilterPredicate predicate = predicate();
    if (predicate == null) {
      return Set.of();
    }
    var builder = new IncrementallyUpdatedFilterPredicateBuilder(projection.columns().getLeaves());
    builder.build(predicate);
    Set<ColumnPath> unseen = new HashSet<>(builder.getValueInspectorsByColumn().keySet());
    unseen.removeAll(projection.paths());
    return unseen;
  }

  /** The projection's materializer, which gives null for a record that the predicate drops. */
  RecordMaterializer<T> filteringMaterializer() {
    FilterPredicate predicate = predicate();
    if (predicate == null || !apply()) {
      return projection.materializer();
    }
    var leaves = projection.columns().getLeaves();
    var builder = new IncrementallyUpdatedFilterPredicateBuilder(leaves);
    var incremental = builder.build(predicate);
    return new FilteringRecordMaterializer<>(
        projection.materializer(), leaves, builder.getValueInspectorsByColumn(), incremental) {
      /** What the filter saw of a record that was given up must not count for the next. */
      @Override
      public void skipCurrentRecord() {
        IncrementallyUpdatedFilterPredicateResetter.reset(incremental);
        super.skipCurrentRecord();
      }
    };
  }

  @Nullable UnboundRecordFilter unbound() {
    return apply()
            && options.getRecordFilter() instanceof FilterCompat.UnboundRecordFilterCompat filter
        ? filter.getUnboundRecordFilter()
        : null;
  }

  private boolean apply() {
    return options.useRecordFilter() && !projection.columns().getLeaves().isEmpty();
  }
}
