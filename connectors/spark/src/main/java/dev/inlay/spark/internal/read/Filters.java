package dev.inlay.spark.internal.read;

import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.RowFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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
 * Translates Spark's filters for one file. The result keeps at least every row that Spark would;
 * null stands for a filter that keeps them all, which is what an untranslatable one becomes.
 */
public final class Filters {
  /** A test of one column. It is unknown for null, as in SQL, unless it is {@code nullSafe}. */
  private record Test(
      String attribute, boolean nullSafe, Function<Literals, @Nullable ValueSet> passing) {}

  private final Projection projection;

  Filters(Projection projection) {
    this.projection = projection;
  }

  /** Whether any part of a filter is of a kind that a scan can use. */
  public static boolean canPrune(Filter filter) {
    if (filter instanceof And and) {
      return canPrune(and.left()) || canPrune(and.right());
    } else if (filter instanceof Or or) {
      return canPrune(or.left()) && canPrune(or.right());
    }
    return filter instanceof Not not ? canPrune(not.child()) : asTest(filter) != null;
  }

  @Nullable RowFilter translate(List<Filter> conjuncts) {
    RowFilter all = null;
    for (Filter filter : conjuncts) {
      all = both(all, translate(filter, false));
    }
    return all;
  }

  /** Negation moves down to the tests, so that dropping a part can only keep more rows. */
  private @Nullable RowFilter translate(Filter filter, boolean negated) {
    if (filter instanceof Not not) {
      return translate(not.child(), !negated);
    } else if (filter instanceof And and) {
      RowFilter left = translate(and.left(), negated);
      RowFilter right = translate(and.right(), negated);
      return negated ? either(left, right) : both(left, right);
    } else if (filter instanceof Or or) {
      RowFilter left = translate(or.left(), negated);
      RowFilter right = translate(or.right(), negated);
      return negated ? both(left, right) : either(left, right);
    }
    Test test = asTest(filter);
    Projection.Leaf leaf = test == null ? null : projection.leaf(test.attribute());
    Literals literals = leaf == null ? null : Literals.of(leaf);
    if (test == null || leaf == null || literals == null) {
      return null;
    }
    ValueSet passing = test.passing().apply(literals);
    if (passing == null) {
      return null;
    }
    passing = negated ? passing.complement() : passing;
    return RowFilter.in(leaf.column(), test.nullSafe() ? passing : passing.withNull(false));
  }

  private static @Nullable Test asTest(Filter filter) {
    if (filter instanceof IsNull test) {
      return new Test(test.attribute(), true, Literals::onlyNull);
    } else if (filter instanceof IsNotNull test) {
      return new Test(test.attribute(), true, column -> column.onlyNull().complement());
    } else if (filter instanceof EqualNullSafe test) {
      return new Test(
          test.attribute(),
          true,
          column -> test.value() == null ? column.onlyNull() : column.equalTo(test.value()));
    } else if (filter instanceof EqualTo test) {
      return new Test(test.attribute(), false, column -> column.equalTo(test.value()));
    } else if (filter instanceof In test) {
      List<Object> values = Arrays.stream(test.values()).filter(Objects::nonNull).toList();
      return new Test(test.attribute(), false, column -> column.in(values));
    } else if (filter instanceof LessThan test) {
      return new Test(test.attribute(), false, column -> column.below(test.value(), false));
    } else if (filter instanceof LessThanOrEqual test) {
      return new Test(test.attribute(), false, column -> column.below(test.value(), true));
    } else if (filter instanceof GreaterThan test) {
      return new Test(test.attribute(), false, column -> column.above(test.value(), false));
    } else if (filter instanceof GreaterThanOrEqual test) {
      return new Test(test.attribute(), false, column -> column.above(test.value(), true));
    } else if (filter instanceof StringStartsWith test) {
      return new Test(test.attribute(), false, column -> column.startingWith(test.value()));
    }
    return null;
  }

  private static @Nullable RowFilter both(@Nullable RowFilter left, @Nullable RowFilter right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    return RowFilter.and(left, right);
  }

  private static @Nullable RowFilter either(@Nullable RowFilter left, @Nullable RowFilter right) {
    return left == null || right == null ? null : RowFilter.or(left, right);
  }
}
