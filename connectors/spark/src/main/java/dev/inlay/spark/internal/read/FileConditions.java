package dev.inlay.spark.internal.read;

import dev.inlay.parquet.RowFilter;
import dev.inlay.spark.internal.read.LeafCondition.Operator;
import java.sql.Date;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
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
import org.jspecify.annotations.Nullable;

/**
 * Translates Spark's filters. Those of a query must be translated on the driver: their dates and
 * timestamps are JDBC values, which mean something else in another time zone.
 */
public final class FileConditions {
  private static final FileCondition ANY_ROW = file -> null;

  private FileConditions() {}

  public static FileCondition of(List<Filter> conjuncts) {
    List<FileCondition> parts = conjuncts.stream().map(filter -> of(filter, false)).toList();
    return all(parts);
  }

  /** Negation moves down to the tests, so that dropping a part can only keep more rows. */
  private static FileCondition of(Filter filter, boolean negated) {
    if (filter instanceof Not not) {
      return of(not.child(), !negated);
    } else if (filter instanceof And and) {
      return join(of(and.left(), negated), of(and.right(), negated), !negated);
    } else if (filter instanceof Or or) {
      return join(of(or.left(), negated), of(or.right(), negated), negated);
    } else if (filter instanceof IsNull test) {
      return test(test.attribute(), Operator.IS_NULL, negated);
    } else if (filter instanceof IsNotNull test) {
      return test(test.attribute(), Operator.IS_NULL, !negated);
    } else if (filter instanceof EqualNullSafe test) {
      return test.value() == null
          ? test(test.attribute(), Operator.IS_NULL, negated)
          : test(test.attribute(), Operator.IS, negated, test.value());
    } else if (filter instanceof EqualTo test) {
      return test(test.attribute(), Operator.IN, negated, test.value());
    } else if (filter instanceof In test) {
      Object[] values = Arrays.stream(test.values()).filter(Objects::nonNull).toArray();
      return test(test.attribute(), Operator.IN, negated, values);
    } else if (filter instanceof LessThan test) {
      return test(test.attribute(), Operator.BELOW, negated, test.value());
    } else if (filter instanceof GreaterThanOrEqual test) {
      return test(test.attribute(), Operator.BELOW, !negated, test.value());
    } else if (filter instanceof GreaterThan test) {
      return test(test.attribute(), Operator.ABOVE, negated, test.value());
    } else if (filter instanceof LessThanOrEqual test) {
      return test(test.attribute(), Operator.ABOVE, !negated, test.value());
    } else if (filter instanceof StringStartsWith test) {
      return test(test.attribute(), Operator.STARTS_WITH, negated, test.value());
    }
    return ANY_ROW;
  }

  private static FileCondition test(
      String attribute, Operator operator, boolean negated, @Nullable Object... literals) {
    List<Object> values = new ArrayList<>();
    for (Object literal : literals) {
      if (literal == null || isAmbiguous(literal)) {
        return ANY_ROW;
      }
      values.add(CatalystTypeConverters.convertToCatalyst(literal));
    }
    return new LeafCondition(attribute, operator, negated, values);
  }

  /** Spark puts U+FFFD for invalid UTF-8, and the next day for a day that the zone skipped. */
  private static boolean isAmbiguous(Object literal) {
    return (literal instanceof String text && text.contains("\ufffd"))
        || (literal instanceof Date day
            && DateTimeUtils.toJavaDate(DateTimeUtils.fromJavaDate(day) - 1).equals(day));
  }

  private static FileCondition join(FileCondition left, FileCondition right, boolean both) {
    return both ? all(List.of(left, right)) : either(left, right);
  }

  private static FileCondition all(List<FileCondition> parts) {
    return file ->
        parts.stream()
            .map(part -> part.on(file))
            .filter(Objects::nonNull)
            .reduce(RowFilter::and)
            .orElse(null);
  }

  private static FileCondition either(FileCondition left, FileCondition right) {
    return file -> {
      RowFilter first = left.on(file);
      RowFilter second = right.on(file);
      return first == null || second == null ? null : RowFilter.or(first, second);
    };
  }
}
