package dev.inlay.pages.testkit;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded columns and predicates. */
public final class RandomColumns {
  private static final double[] NULL_SHARES = {0, 0, 0.002, 0.1, 0.5, 0.98, 1};

  private RandomColumns() {}

  /** Every physical type as a required, an optional and a nested column. */
  public static List<ColumnType> types() {
    var types = new ArrayList<ColumnType>();
    for (int[] levels : new int[][] {{0, 0}, {0, 1}, {0, 3}, {1, 1}, {2, 5}}) {
      for (PhysicalType physical : PhysicalType.values()) {
        if (physical != PhysicalType.FIXED_LEN_BYTE_ARRAY) {
          types.add(ColumnType.of(physical, levels[0], levels[1]));
        }
      }
      for (int width : levels[1] < 2 ? new int[] {2, 16} : new int[] {5, 41}) {
        types.add(ColumnType.fixed(width, levels[0], levels[1]));
      }
    }
    return types;
  }

  /** Rows of the given values, with a random share of nulls and random list lengths. */
  public static ColumnVector of(ColumnType type, int rows, Supplier<byte[]> values, Random random) {
    var column = new VectorBuilder(type);
    double nulls = NULL_SHARES[random.nextInt(NULL_SHARES.length)];
    int longestList = type.isRepeated() ? 1 << random.nextInt(4) : 1;
    for (int row = 0; row < rows; row++) {
      for (int slot = 0, length = 1 + random.nextInt(longestList); slot < length; slot++) {
        int repetition = slot == 0 ? 0 : 1 + random.nextInt(type.maxRepetition());
        if (repetition < type.maxDefinition() && random.nextDouble() < nulls) {
          column.addNull(
              repetition, repetition + random.nextInt(type.maxDefinition() - repetition));
        } else {
          byte[] value = values.get();
          column.addBytes(repetition, value, 0, value.length);
        }
      }
    }
    return column.view();
  }

  /** Comparisons, ranges, lists, prefixes and null tests near the column's own values. */
  public static ValueSet predicate(ColumnVector column, Random random) {
    ValueOrder order = order(column.type(), random);
    Supplier<byte[]> strangers = RandomValues.of(column.type(), random);
    Supplier<byte[]> probes =
        () ->
            random.nextInt(4) == 0
                ? strangers.get()
                : column.getBytes(random.nextInt(column.size()));
    byte[] probe = probes.get();
    ValueSet set =
        switch (random.nextInt(7)) {
          case 0 -> ValueSet.equalTo(order, probe);
          case 1 -> ValueSet.below(order, probe, random.nextBoolean());
          case 2 -> ValueSet.in(order, List.of(probe, probes.get(), probes.get(), probes.get()));
          case 3 -> ValueSet.none(order);
          case 4 ->
              order == ValueOrder.BYTES
                  ? ValueSet.prefix(Arrays.copyOf(probe, random.nextInt(probe.length + 1)))
                  : ValueSet.above(order, probe, random.nextBoolean());
          default ->
              ValueSet.above(order, probe, random.nextBoolean())
                  .intersect(ValueSet.below(order, probes.get(), random.nextBoolean()));
        };
    return (random.nextInt(3) == 0 ? set.complement() : set).withNull(random.nextInt(3) == 0);
  }

  private static ValueOrder order(ColumnType type, Random random) {
    return switch (type.physical()) {
      case BOOLEAN -> ValueOrder.UNSIGNED;
      case INT32, INT64 -> random.nextInt(3) == 0 ? ValueOrder.UNSIGNED : ValueOrder.SIGNED;
      case FLOAT, DOUBLE -> ValueOrder.FLOAT;
      default ->
          random.nextInt(4) > 0
              ? ValueOrder.BYTES
              : type.width() == 2 ? ValueOrder.FLOAT : ValueOrder.DECIMAL;
    };
  }
}
