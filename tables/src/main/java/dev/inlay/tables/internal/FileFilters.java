package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.RowFilter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns a table's filter into each file's, settling all that its path and its schema can. */
final class FileFilters {
  private static final int MOST_REMEMBERED = 4096;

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

  /** The table's filter. */
  RowFilter whole() {
    return filter;
  }

  /** Whether {@link #of} keeps failing rows too, so that they are for a {@link LateFilter}. */
  boolean isLoose(TableFile file) {
    return !table.isUniform()
        && LateFilter.columns(filter).anyMatch(leaf -> isMadeUp(file.sources().get(leaf.index())));
  }

  /** No filter on a file's columns can ask whether a struct is there. */
  private static boolean isMadeUp(LeafSource source) {
    return source instanceof LeafSource.Absent absent && absent.value() != null;
  }

  synchronized RowFilter of(TableFile file) throws InlayException {
    if (narrowed.size() > MOST_REMEMBERED) {
      narrowed.clear();
    }
    return table.isUniform() ? filter : restate(filter, file);
  }

  private RowFilter restate(RowFilter part, TableFile file) throws InlayException {
    if (part instanceof RowFilter.And and) {
      return and.parts().isEmpty() ? and : RowFilter.and(restate(and.parts(), file));
    } else if (part instanceof RowFilter.Or or) {
      return RowFilter.or(restate(or.parts(), file));
    }
    var leaf = (RowFilter.Leaf) part;
    LeafSource source = file.source(leaf.column());
    if (isMadeUp(source)) {
      return RowFilter.all();
    }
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
    return keeps(leaf, row, 0, 1);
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

  /** Whether the row that has these slots passes. */
  static boolean keeps(RowFilter.Leaf leaf, ColumnVector vector, int from, int to) {
    if (leaf instanceof RowFilter.Contains contains) {
      return IntStream.range(from, to)
              .anyMatch(slot -> !vector.isNull(slot) && isMember(contains.values(), vector, slot))
          != contains.negated();
    } else if (vector.isNull(from)) {
      return keepsNull(leaf);
    }
    return leaf instanceof RowFilter.In in
        ? isMember(in.values(), vector, from)
        : ((RowFilter.Test) leaf).predicate().test(vector, from);
  }

  private static boolean isMember(ValueSet values, ColumnVector vector, int slot) {
    return values.contains(vector.data(), vector.start(slot), vector.length(slot));
  }
}
