package dev.inlay.federation.internal.algebra;

import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/**
 * A value. Calcite sees a function without arguments.
 *
 * @param text what DuckDB casts to the value, but in UTC without an offset for a TIMESTAMPTZ, and
 *     in hexadecimal for a BLOB; null for NULL
 */
public record Constant(DuckType type, @Nullable String text) {
  /** Null if the expression is no constant. */
  public static @Nullable Constant of(RexNode expression) {
    if (expression instanceof RexLiteral literal) {
      Object value = literal.getValue();
      return new Constant(DuckType.of(literal), value == null ? null : value.toString());
    }
    return expression instanceof RexCall call && call.getOperator() instanceof Holder holder
        ? holder.constant
        : null;
  }

  /** The text of a constant other than NULL, or else null. */
  public static @Nullable String textOf(RexNode expression) {
    Constant constant = of(expression);
    return constant == null ? null : constant.text;
  }

  public RexNode expression() {
    return Algebra.REX.makeCall(new Holder(this));
  }

  private static final class Holder extends SqlFunction {
    private final Constant constant;

    Holder(Constant constant) {
      super(
          constant.type + (constant.text == null ? " NULL" : " '" + constant.text + "'"),
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(constant.type.forCalcite()),
          null,
          null,
          SqlFunctionCategory.SYSTEM);
      this.constant = constant;
    }
  }
}
