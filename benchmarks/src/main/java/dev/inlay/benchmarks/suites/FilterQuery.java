package dev.inlay.benchmarks.suites;

import static dev.vortex.api.Expression.binary;
import static dev.vortex.api.Expression.column;
import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.gtEq;
import static org.apache.parquet.filter2.predicate.FilterApi.intColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.apache.parquet.filter2.predicate.FilterApi.ltEq;

import dev.vortex.api.Expression;
import dev.vortex.api.Expression.BinaryOp;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.filter2.predicate.FilterPredicate;

/**
 * One filter on lineitem, in each reader's terms.
 *
 * @param columns those to return, or none for all
 */
record FilterQuery(
    String title,
    List<String> columns,
    FilterPredicate predicate,
    String sql,
    Supplier<Expression> vortex) {

  static FilterQuery q6() {
    int from = (int) LocalDate.of(1994, 1, 1).toEpochDay();
    int to = (int) LocalDate.of(1995, 1, 1).toEpochDay();
    var shipped = intColumn("l_shipdate");
    var discount = longColumn("l_discount");
    return new FilterQuery(
        "TPC-H Q6's filter and columns",
        List.of("l_quantity", "l_extendedprice", "l_discount", "l_shipdate"),
        and(
            and(gtEq(shipped, from), lt(shipped, to)),
            and(and(gtEq(discount, 5L), ltEq(discount, 7L)), lt(longColumn("l_quantity"), 2400L))),
        "l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'"
            + " AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24",
        () ->
            Expression.and(
                Expression.between(column("l_shipdate"), day(from), day(to), false, true),
                Expression.between(column("l_discount"), cents(5), cents(7), false, false),
                binary(BinaryOp.LT, column("l_quantity"), cents(2400))));
  }

  static FilterQuery key(String name, long key) {
    return new FilterQuery(
        name + " = constant, all columns",
        List.of(),
        eq(longColumn(name), key),
        name + " = " + key,
        () -> binary(BinaryOp.EQ, column(name), Expression.literal(key)));
  }

  private static Expression day(int epochDay) {
    return Expression.literalDate(epochDay, Expression.TimeUnit.DAYS);
  }

  private static Expression cents(int cents) {
    return Expression.literalDecimal(BigInteger.valueOf(cents), 15, 2);
  }
}
