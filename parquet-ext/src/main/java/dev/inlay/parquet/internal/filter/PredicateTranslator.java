package dev.inlay.parquet.internal.filter;

import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Schema;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.LogicalInverseRewriter;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.filter2.predicate.UserDefinedPredicate;
import org.apache.parquet.filter2.predicate.ValidTypeMap;
import org.jspecify.annotations.Nullable;

/** Turns a {@link FilterPredicate} into the filter that keeps what parquet-java's reader keeps. */
public final class PredicateTranslator implements FilterPredicate.Visitor<RowFilter> {
  private final Schema schema;
  private final boolean insideContains;

  private PredicateTranslator(Schema schema, boolean insideContains) {
    this.schema = schema;
    this.insideContains = insideContains;
  }

  public static RowFilter translate(FilterPredicate predicate, Schema schema) {
    // Its NOT is no complement: not(x < 1) becomes x >= 1, and both leave out nulls.
    return LogicalInverseRewriter.rewrite(predicate).accept(new PredicateTranslator(schema, false));
  }

  private @Nullable Column find(Operators.Column<?> named) {
    List<String> path = List.of(named.getColumnPath().toArray());
    Column found = null;
    for (Column column : schema.columns()) {
      if (column.path().equals(path)) {
        found = column;
        break;
      }
      // FilterApi splits every name at its dots, so it has no other way to name such a field.
      if (found == null && String.join(".", column.path()).equals(String.join(".", path))) {
        found = column;
      }
    }
    if (found != null) {
      ValidTypeMap.assertTypeValid(named, found.primitiveType().getPrimitiveTypeName());
    }
    return found;
  }

  private RowFilter leaf(Operators.Column<?> named, Function<Literals, ValueSet> comparison) {
    Column column = find(named);
    ValueSet set = comparison.apply(new Literals(column));
    if (column == null) {
      return set.containsNull() && !insideContains ? RowFilter.all() : RowFilter.none();
    }
    return insideContains ? RowFilter.contains(column, set) : RowFilter.in(column, set);
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.Eq<T> eq) {
    return leaf(eq.getColumn(), values -> values.in(Collections.singleton(eq.getValue())));
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.NotEq<T> notEq) {
    return leaf(
        notEq.getColumn(),
        values -> values.in(Collections.singleton(notEq.getValue())).complement());
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.Lt<T> lt) {
    return leaf(lt.getColumn(), values -> values.below(lt.getValue(), false));
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.LtEq<T> ltEq) {
    return leaf(ltEq.getColumn(), values -> values.below(ltEq.getValue(), true));
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.Gt<T> gt) {
    return leaf(gt.getColumn(), values -> values.above(gt.getValue(), false));
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.GtEq<T> gtEq) {
    return leaf(gtEq.getColumn(), values -> values.above(gtEq.getValue(), true));
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.In<T> in) {
    return leaf(in.getColumn(), values -> values.in(in.getValues()));
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.NotIn<T> notIn) {
    return leaf(notIn.getColumn(), values -> values.in(notIn.getValues()).complement());
  }

  @Override
  public <T extends Comparable<T>> RowFilter visit(Operators.Contains<T> contains) {
    return contains.filter(
        new PredicateTranslator(schema, true), RowFilter::and, RowFilter::or, RowFilter::not);
  }

  @Override
  public RowFilter visit(Operators.And and) {
    return RowFilter.and(and.getLeft().accept(this), and.getRight().accept(this));
  }

  @Override
  public RowFilter visit(Operators.Or or) {
    return RowFilter.or(or.getLeft().accept(this), or.getRight().accept(this));
  }

  @Override
  public RowFilter visit(Operators.Not not) {
    return translate(not, schema);
  }

  @Override
  public <T extends Comparable<T>, U extends UserDefinedPredicate<T>> RowFilter visit(
      Operators.UserDefined<T, U> defined) {
    Column column = find(defined.getColumn());
    U predicate = defined.getUserDefinedPredicate();
    if (column == null) {
      return predicate.acceptsNullValue() ? RowFilter.all() : RowFilter.none();
    }
    var test = new UserPredicate<>(column, defined.getColumn().getColumnType(), predicate, false);
    boolean nullable = column.type().maxDefinition() > 0;
    return new RowFilter.Test(column, test, nullable && predicate.acceptsNullValue());
  }

  @Override
  public <T extends Comparable<T>, U extends UserDefinedPredicate<T>> RowFilter visit(
      Operators.LogicalNotUserDefined<T, U> inverse) {
    return visit(inverse.getUserDefined()).not();
  }
}
