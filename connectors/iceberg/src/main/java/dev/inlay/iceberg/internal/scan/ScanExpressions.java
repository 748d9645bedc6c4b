package dev.inlay.iceberg.internal.scan;

import static org.apache.iceberg.expressions.Expressions.alwaysFalse;
import static org.apache.iceberg.expressions.Expressions.alwaysTrue;

import dev.inlay.pages.ValueSet;
import dev.inlay.pages.ValueSet.Cut;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.types.LeafType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Restates a filter for Iceberg's planner, which rules files out by their partitions and metrics.
 * What cannot be said exactly counts as true.
 *
 * @param read the snapshot's schema
 * @param current the table's, to which Iceberg may bind names as well
 */
record ScanExpressions(Schema read, Schema current) {
  /** Of a set with more cuts, only the first and the last are passed on. */
  private static final int MOST_CUTS = 2000;

  Expression of(RowFilter filter) {
    if (filter instanceof RowFilter.And and) {
      return join(and.parts().stream().map(this::of).toList(), alwaysTrue(), Expressions::and);
    } else if (filter instanceof RowFilter.Or or) {
      return join(or.parts().stream().map(this::of).toList(), alwaysFalse(), Expressions::or);
    }
    return filter instanceof RowFilter.In in ? member(in.column(), in.values()) : alwaysTrue();
  }

  /** In halves, since Iceberg walks an expression by recursion. */
  private static Expression join(
      List<Expression> parts, Expression ofNone, BinaryOperator<Expression> operator) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.isEmpty() ? ofNone : parts.get(0)
        : operator.apply(
            join(parts.subList(0, half), ofNone, operator),
            join(parts.subList(half, parts.size()), ofNone, operator));
  }

  private Expression member(Column column, ValueSet values) {
    String name = nameOf(column);
    boolean nested = column.path().size() > 1;
    if (name == null
        || (nested && values.containsNull())
        || (!values.cuts().isEmpty() && values.order() != column.leafType().anyOrder())) {
      return alwaysTrue();
    }
    List<Cut> cuts = values.cuts();
    List<@Nullable Cut> ends = new ArrayList<>();
    if (values.startsInside()) {
      ends.add(null);
    }
    ends.addAll(cuts);
    if (ends.size() % 2 == 1) {
      ends.add(null);
    }
    if (cuts.size() > MOST_CUTS) {
      ends.subList(1, ends.size() - 1).clear();
    }
    List<Expression> ranges = new ArrayList<>();
    for (int end = 0; end < ends.size(); end += 2) {
      ranges.add(range(name, column.leafType(), ends.get(end), ends.get(end + 1)));
    }
    Expression any = join(ranges, alwaysFalse(), Expressions::or);
    if (values.containsNull()) {
      return Expressions.or(Expressions.isNull(name), any);
    }
    return cuts.isEmpty() && !nested ? Expressions.and(Expressions.notNull(name), any) : any;
  }

  /** Null unless the name means this field, of this type, in both schemas. */
  private @Nullable String nameOf(Column column) {
    Type.ID id = column.primitiveType().getId();
    String name = id == null ? null : read.findColumnName(id.intValue());
    if (id == null || name == null) {
      return null;
    }
    for (Schema schema : List.of(read, current)) {
      NestedField field = schema.findField(name);
      if (field == null
          || field.fieldId() != id.intValue()
          || field.isOptional() != read.findField(id.intValue()).isOptional()
          || !field.type().equals(read.findType(id.intValue()))) {
        return null;
      }
    }
    return name;
  }

  private static Expression range(
      String name, LeafType type, @Nullable Cut low, @Nullable Cut high) {
    if (low != null && high != null && Arrays.equals(low.value(), high.value())) {
      return compare(name, type, Operation.EQ, low);
    }
    return Expressions.and(
        low == null
            ? alwaysTrue()
            : compare(name, type, low.after() ? Operation.GT : Operation.GT_EQ, low),
        high == null
            ? alwaysTrue()
            : compare(name, type, high.after() ? Operation.LT_EQ : Operation.LT, high));
  }

  private static Expression compare(String name, LeafType type, Operation operation, Cut cut) {
    Literal<?> literal = StoredValues.literal(cut.value(), type);
    return literal == null ? alwaysTrue() : predicate(operation, name, literal);
  }

  private static <T> Expression predicate(Operation operation, String name, Literal<T> literal) {
    return Expressions.predicate(operation, name, literal);
  }
}
