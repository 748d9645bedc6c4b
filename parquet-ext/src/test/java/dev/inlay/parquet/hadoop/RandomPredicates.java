package dev.inlay.parquet.hadoop;

import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.not;
import static org.apache.parquet.filter2.predicate.FilterApi.or;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.filter2.predicate.Statistics;
import org.apache.parquet.filter2.predicate.UserDefinedPredicate;
import org.apache.parquet.io.api.Binary;

/** Seeded predicates of every kind that {@link FilterApi} makes. */
final class RandomPredicates {
  private final Random random;
  private final RandomRecords values;
  private final List<ColumnDescriptor> columns;

  RandomPredicates(Random random, RandomRecords values, List<ColumnDescriptor> columns) {
    this.random = random;
    this.values = values;
    this.columns = columns;
  }

  FilterPredicate next() {
    return next(2, true);
  }

  /** The stock reader cannot negate {@code contains}, and fails on some pairs of them. */
  private FilterPredicate next(int depth, boolean repeatedToo) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 1 -> and(next(depth - 1, repeatedToo), next(depth - 1, false));
      case 2 -> or(next(depth - 1, repeatedToo), next(depth - 1, false));
      case 3 -> not(next(depth - 1, false));
      default -> leaf(repeatedToo);
    };
  }

  private FilterPredicate leaf(boolean repeatedToo) {
    ColumnDescriptor column = columns.get(random.nextInt(columns.size()));
    boolean repeated = column.getMaxRepetitionLevel() > 0;
    String name = String.join(".", column.getPath());
    if (name.equals("row") || (repeated && !repeatedToo)) {
      return test(FilterApi.longColumn("row"), () -> (long) random.nextInt(600), false);
    }
    Supplier<Object> value = () -> values.value(column.getPrimitiveType());
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> {
        var equal = FilterApi.eq(FilterApi.booleanColumn(name), random.nextBoolean());
        yield repeated ? FilterApi.contains(equal) : equal;
      }
      case INT32 -> test(FilterApi.intColumn(name), () -> (Integer) value.get(), repeated);
      case INT64 -> test(FilterApi.longColumn(name), () -> (Long) value.get(), repeated);
      case FLOAT -> test(FilterApi.floatColumn(name), () -> (Float) value.get(), repeated);
      case DOUBLE -> test(FilterApi.doubleColumn(name), () -> (Double) value.get(), repeated);
      default -> test(FilterApi.binaryColumn(name), () -> (Binary) value.get(), repeated);
    };
  }

  private <V extends Comparable<V>, C extends Operators.Column<V> & Operators.SupportsLtGt>
      FilterPredicate test(C column, Supplier<V> value, boolean repeated) {
    Set<V> two = new HashSet<>(List.of(value.get(), value.get()));
    var comparison =
        switch (random.nextInt(7)) {
          case 0 -> FilterApi.eq(column, value.get());
          case 1 -> FilterApi.notEq(column, value.get());
          case 2 -> FilterApi.lt(column, value.get());
          case 3 -> FilterApi.ltEq(column, value.get());
          case 4 -> FilterApi.gt(column, value.get());
          case 5 -> FilterApi.gtEq(column, value.get());
          default -> FilterApi.in(column, two);
        };
    if (repeated) {
      return FilterApi.contains(comparison);
    }
    return switch (random.nextInt(11)) {
      case 0 -> FilterApi.notIn(column, two);
      case 1 -> FilterApi.eq(column, null);
      case 2 -> FilterApi.notEq(column, null);
      case 3 -> FilterApi.userDefined(column, new EvenHash<V>());
      default -> comparison;
    };
  }

  static final class EvenHash<V extends Comparable<V>> extends UserDefinedPredicate<V>
      implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public boolean keep(V value) {
      return value != null && value.hashCode() % 2 == 0;
    }

    @Override
    public boolean canDrop(Statistics<V> statistics) {
      return false;
    }

    @Override
    public boolean inverseCanDrop(Statistics<V> statistics) {
      return false;
    }
  }
}
