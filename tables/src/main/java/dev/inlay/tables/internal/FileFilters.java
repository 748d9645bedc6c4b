package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.RowFilter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Turns a table's filter into each file's, settling all that its path and its schema can. */
final class FileFilters {
  private final Inventory table;
  private final RowFilter filter;
  private final IdentityHashMap<LeafSource, Map<RowFilter, RowFilter>> narrowed =
      new IdentityHashMap<>();

  FileFilters(Inventory table, RowFilter filter) {
    this.table = table;
    this.filter = filter;
  }

  static boolean keepsNothing(RowFilter filter) {
    return filter instanceof RowFilter.Or or && or.parts().isEmpty();
  }

  synchronized RowFilter of(TableFile file) throws InlayException {
    return table.isUniform() ? filter : restate(filter, file);
  }

  private RowFilter restate(RowFilter part, TableFile file) throws InlayException {
    if (part instanceof RowFilter.And and) {
      return and.parts().isEmpty() ? and : RowFilter.and(restate(and.parts(), file));
    } else if (part instanceof RowFilter.Or or) {
      return RowFilter.or(restate(or.parts(), file));
    }
    var leaf = (RowFilter.Leaf) part;
    LeafSource source = table.sources(file.form()).get(leaf.column().index());
    ColumnVector constant = file.constant(source, leaf.column());
    if (constant == null && source instanceof LeafSource.Present present) {
      return narrowed
          .computeIfAbsent(source, key -> new IdentityHashMap<>())
          .computeIfAbsent(leaf, key -> NarrowedFilters.of(leaf, present));
    }
    boolean kept = constant == null ? keepsNull(leaf) : keepsConstant(leaf, constant);
    return kept ? RowFilter.all() : RowFilter.none();
  }

  static boolean keepsConstant(RowFilter.Leaf leaf, ColumnVector row) {
    return row.isNull(0) ? keepsNull(leaf) : keeps(leaf, row);
  }

  private List<RowFilter> restate(List<RowFilter> parts, TableFile file) throws InlayException {
    List<RowFilter> restated = new ArrayList<>();
    for (RowFilter part : parts) {
      restated.add(restate(part, file));
    }
    return restated;
  }

  private static boolean keepsNull(RowFilter.Leaf leaf) {
    if (leaf instanceof RowFilter.In in) {
      return in.values().containsNull();
    }
    return leaf instanceof RowFilter.Test test
        ? test.keepsNull()
        : ((RowFilter.Contains) leaf).negated();
  }

  private static boolean keeps(RowFilter.Leaf leaf, ColumnVector row) {
    if (leaf instanceof RowFilter.In in) {
      return isMember(in.values(), row);
    } else if (leaf instanceof RowFilter.Contains contains) {
      return isMember(contains.values(), row) != contains.negated();
    }
    return ((RowFilter.Test) leaf).predicate().test(row, 0);
  }

  private static boolean isMember(ValueSet values, ColumnVector row) {
    return values.contains(row.data(), row.start(0), row.length(0));
  }
}
