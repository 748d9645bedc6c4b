package dev.inlay.spark.internal.read;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.types.Literals;
import dev.inlay.parquet.types.Split;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A test of one column against values in Spark's internal form. */
final class LeafCondition implements FileCondition {
  private static final long serialVersionUID = 1;

  /** All but the first two are unknown for null, as in SQL. */
  enum Operator {
    IS_NULL,
    IS,
    IN,
    BELOW,
    ABOVE,
    STARTS_WITH
  }

  private record Placed(PrimitiveType type, @Nullable ValueSet passing) {}

  private final String attribute;
  private final Operator operator;
  private final boolean negated;
  private final List<Object> values;

  /** A task's files mostly share their types, and a join may bring many values. */
  private transient @Nullable Placed last;

  LeafCondition(String attribute, Operator operator, boolean negated, List<Object> values) {
    this.attribute = attribute;
    this.operator = operator;
    this.negated = negated;
    this.values = values;
  }

  @Override
  public @Nullable RowFilter on(FieldBinder file) {
    BoundLeaf leaf = file.leaf(attribute);
    ValueOrder order = leaf == null ? null : leaf.column().order();
    if (leaf == null || order == null) {
      return null;
    }
    if (last == null || !last.type().equals(leaf.column().primitiveType())) {
      last = new Placed(leaf.column().primitiveType(), matching(leaf, order));
    }
    ValueSet passing = last.passing();
    if (passing == null) {
      return null;
    }
    passing = negated ? passing.complement() : passing;
    boolean nullSafe = operator == Operator.IS_NULL || operator == Operator.IS;
    return RowFilter.in(leaf.column(), nullSafe ? passing : passing.withNull(false));
  }

  private @Nullable ValueSet matching(BoundLeaf leaf, ValueOrder order) {
    if (operator != Operator.IS_NULL && !leaf.sortsAsStored()) {
      return null;
    }
    Literals literals = Literals.of(leaf.column().leafType());
    List<Split> places = new ArrayList<>();
    for (Object value : values) {
      Object literal = leaf.literal(value);
      if (literal == null) {
        return null;
      }
      places.add(literals.at(literal));
    }
    return switch (operator) {
      case IS_NULL -> ValueSet.onlyNull(order);
      case IS, IN -> literals.in(places);
      case BELOW -> places.get(0).less();
      case ABOVE -> places.get(0).greater();
      case STARTS_WITH -> ValueSet.prefix(((UTF8String) values.get(0)).getBytes());
    };
  }
}
