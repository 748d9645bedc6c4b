package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.RowFilter;
import dev.inlay.spark.internal.read.FileCondition;
import dev.inlay.spark.internal.read.FileConditions;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.BoundPredicate;
import org.apache.iceberg.expressions.BoundReference;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.ExpressionVisitors;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.types.Type;
import org.apache.spark.sql.sources.AlwaysTrue;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringStartsWith;

/**
 * Turns the part of a filter that a file's partition leaves open back into Spark's terms. Spark
 * applies its own filter again, so this must keep every row that any filter of that form would.
 */
final class ResidualFilters extends ExpressionVisitors.ExpressionVisitor<Filter> {
  private static final Filter ANY_ROW = new AlwaysTrue();

  private ResidualFilters() {}

  static FileCondition of(Expression residual, Schema schema, boolean caseSensitive) {
    Expression bound =
        Binder.bind(schema.asStruct(), Expressions.rewriteNot(residual), caseSensitive);
    return bound.op() == Expression.Operation.FALSE
        ? file -> RowFilter.none()
        : FileConditions.of(List.of(ExpressionVisitors.visit(bound, new ResidualFilters())));
  }

  /** What the filters call a field. */
  static String attribute(int fieldId) {
    return Integer.toString(fieldId);
  }

  @Override
  public Filter alwaysTrue() {
    return ANY_ROW;
  }

  @Override
  public Filter alwaysFalse() {
    return ANY_ROW;
  }

  @Override
  public Filter not(Filter unused) {
    return ANY_ROW;
  }

  @Override
  public Filter and(Filter left, Filter right) {
    return new And(left, right);
  }

  @Override
  public Filter or(Filter left, Filter right) {
    return new Or(left, right);
  }

  /** In Iceberg, null differs from every value. */
  @Override
  public <T> Filter predicate(BoundPredicate<T> test) {
    if (!(test.term() instanceof BoundReference<?> column)) {
      return ANY_ROW;
    }
    String name = attribute(column.fieldId());
    return switch (test.op()) {
      case IS_NULL -> new IsNull(name);
      case NOT_NULL -> new IsNotNull(name);
      case IS_NAN -> new EqualNullSafe(name, Double.NaN);
      case EQ -> new EqualNullSafe(name, value(test));
      case NOT_EQ -> new Not(new EqualNullSafe(name, value(test)));
      case LT -> new LessThan(name, value(test));
      case LT_EQ -> new LessThanOrEqual(name, value(test));
      case GT -> new GreaterThan(name, value(test));
      case GT_EQ -> new GreaterThanOrEqual(name, value(test));
      case IN -> new In(name, values(test));
      case NOT_IN -> new Or(new IsNull(name), new Not(new In(name, values(test))));
      case STARTS_WITH -> new StringStartsWith(name, value(test).toString());
      default -> ANY_ROW;
    };
  }

  private static Object value(BoundPredicate<?> test) {
    return forSpark(test, test.asLiteralPredicate().literal().value());
  }

  private static Object[] values(BoundPredicate<?> test) {
    return test.asSetPredicate().literalSet().stream().map(each -> forSpark(test, each)).toArray();
  }

  /** Text stays a Java string, in which {@link FileConditions} sees what was invalid UTF-8. */
  private static Object forSpark(BoundPredicate<?> test, Object literal) {
    Type type = test.term().type();
    return type.typeId() == Type.TypeID.STRING
        ? literal.toString()
        : SparkUtil.internalToSpark(type, literal);
  }
}
