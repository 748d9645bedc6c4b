package dev.inlay.parquet.scan;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.testing.Table;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.filter2.predicate.Statistics;
import org.apache.parquet.filter2.predicate.UserDefinedPredicate;
import org.apache.parquet.io.api.Binary;

/** Seeded predicates of every kind that parquet-java has, with values taken from a table. */
final class RandomPredicates {
  private final Table table;
  private final List<Column> columns;
  private final Random random;

  RandomPredicates(Table table, Random random) {
    this.table = table;
    this.columns = Schema.of(table.schema()).columns();
    this.random = random;
  }

  FilterPredicate next(int depth) {
    return next(depth, false);
  }

  /** No NOT lies inside another: parquet-java takes a twice negated contains as negated once. */
  private FilterPredicate next(int depth, boolean negated) {
    return switch (depth == 0 ? 0 : random.nextInt(negated ? 5 : 6)) {
      case 0, 1 -> leaf(columns.get(random.nextInt(columns.size())));
      case 2, 3 -> FilterApi.and(next(depth - 1, negated), next(depth - 1, negated));
      case 4 -> FilterApi.or(next(depth - 1, negated), next(depth - 1, negated));
      default -> FilterApi.not(next(depth - 1, true));
    };
  }

  private FilterPredicate leaf(Column column) {
    ColumnVector values = table.columns().get(column.index()).withoutNulls();
    String name = column.name();
    return switch (column.type().physical()) {
      case BOOLEAN -> equality(column, FilterApi.booleanColumn(name), values::getBoolean);
      case INT32 -> ordering(column, FilterApi.intColumn(name), at -> values.getInt(at) + nudge());
      case INT64 ->
          ordering(column, FilterApi.longColumn(name), at -> values.getLong(at) + nudge());
      case FLOAT ->
          ordering(column, FilterApi.floatColumn(name), at -> sign() * values.getFloat(at));
      case DOUBLE ->
          ordering(column, FilterApi.doubleColumn(name), at -> sign() * values.getDouble(at));
      default ->
          ordering(
              column,
              FilterApi.binaryColumn(name),
              at -> Binary.fromConstantByteArray(values.getBytes(at)));
    };
  }

  private int nudge() {
    return random.nextInt(4) == 0 ? 1 : 0;
  }

  private int sign() {
    return 1 - 2 * nudge();
  }

  private <T> T pick(Column column, IntFunction<T> value) {
    ColumnVector vector = table.columns().get(column.index());
    return value.apply(random.nextInt(vector.size() - vector.nullCount()));
  }

  private <T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsLtGt>
      FilterPredicate ordering(Column column, C named, IntFunction<T> value) {
    T bound = pick(column, value);
    boolean list = column.type().isRepeated();
    return switch (random.nextInt(8)) {
      case 0 -> list ? FilterApi.contains(FilterApi.lt(named, bound)) : FilterApi.lt(named, bound);
      case 1 ->
          list ? FilterApi.contains(FilterApi.gtEq(named, bound)) : FilterApi.gtEq(named, bound);
      case 2 -> list ? FilterApi.contains(FilterApi.gt(named, bound)) : FilterApi.gt(named, bound);
      case 3 ->
          list ? FilterApi.contains(FilterApi.ltEq(named, bound)) : FilterApi.ltEq(named, bound);
      default -> equality(column, named, value);
    };
  }

  private <T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsEqNotEq>
      FilterPredicate equality(Column column, C named, IntFunction<T> value) {
    boolean list = column.type().isRepeated();
    T one = !list && random.nextInt(6) == 0 ? null : pick(column, value);
    Set<T> some = new HashSet<>();
    some.add(one);
    for (int more = random.nextInt(5); more > 0; more--) {
      some.add(pick(column, value));
    }
    return switch (random.nextInt(list ? 5 : 6)) {
      case 0, 1 -> list ? FilterApi.contains(FilterApi.eq(named, one)) : FilterApi.eq(named, one);
      case 2 ->
          list ? FilterApi.contains(FilterApi.notEq(named, one)) : FilterApi.notEq(named, one);
      case 3 -> list ? FilterApi.contains(FilterApi.in(named, some)) : FilterApi.in(named, some);
      case 4 ->
          list ? FilterApi.contains(FilterApi.notIn(named, some)) : FilterApi.notIn(named, some);
      default -> FilterApi.userDefined(named, new EvenHash<T>(random.nextBoolean()));
    };
  }

  private static final class EvenHash<T extends Comparable<T>> extends UserDefinedPredicate<T>
      implements Serializable {
    private static final long serialVersionUID = 1;
    private final boolean keepsNull;

    EvenHash(boolean keepsNull) {
      this.keepsNull = keepsNull;
    }

    @Override
    public boolean keep(T value) {
      return value == null ? keepsNull : value.hashCode() % 2 == 0;
    }

    @Override
    public boolean canDrop(Statistics<T> statistics) {
      return statistics.getMin().equals(statistics.getMax()) && !keep(statistics.getMin());
    }

    @Override
    public boolean inverseCanDrop(Statistics<T> statistics) {
      return statistics.getMin().equals(statistics.getMax()) && keep(statistics.getMin());
    }
  }
}
