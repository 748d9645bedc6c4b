package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.ValueSet.Cut;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.RowFilter.SlotPredicate;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.parquet.types.Literals;
import dev.inlay.parquet.types.Split;
import dev.inlay.parquet.types.Times;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;

/**
 * Restates a filter on a table's leaf for a file's own leaf, so that its statistics still prune.
 */
final class NarrowedFilters {
  private final LeafSource.Present source;
  private final LeafType narrow;
  private final LeafType wide;

  private NarrowedFilters(LeafSource.Present source) {
    this.source = source;
    this.narrow = source.from().leafType();
    this.wide = source.to().leafType();
  }

  static RowFilter of(RowFilter.Leaf filter, LeafSource.Present source) {
    return new NarrowedFilters(source).restate(filter);
  }

  private RowFilter restate(RowFilter.Leaf filter) {
    Column column = source.from();
    if (filter instanceof RowFilter.Test test) {
      return new RowFilter.Test(column, onWidened(test.predicate()), test.keepsNull());
    }
    ValueSet values =
        filter instanceof RowFilter.In in ? in.values() : ((RowFilter.Contains) filter).values();
    ValueSet narrowed = narrowed(values);
    boolean byKey =
        narrow.kind() == LeafKind.INT96 && source.widening() != null && !values.cuts().isEmpty();
    if (filter instanceof RowFilter.Contains contains) {
      if (byKey) {
        throw new IllegalArgumentException(
            "column " + column + " is INT96 in some files, which a contains filter cannot test");
      }
      return new RowFilter.Contains(column, narrowed, contains.negated());
    }
    if (!byKey) {
      return RowFilter.in(column, narrowed);
    }
    return new RowFilter.Test(
        column,
        (vector, slot) -> {
          byte[] key = Times.int96Key(vector, slot);
          return narrowed.contains(key, 0, key.length);
        },
        values.containsNull());
  }

  private SlotPredicate onWidened(SlotPredicate predicate) {
    return source.widening() == null
        ? predicate
        : (vector, slot) -> predicate.test(widened(vector, slot), 0);
  }

  private ColumnVector widened(ColumnVector vector, int slot) {
    var one = new VectorBuilder(source.to().type());
    try {
      source.widen(vector, slot, one);
    } catch (InlayException unfit) {
      throw new UncheckedIOException(unfit);
    }
    return one.view();
  }

  /** The file's values whose widened form is in the set. */
  private ValueSet narrowed(ValueSet values) {
    boolean sameValues = source.widening() == null && narrow.anyOrder() == wide.anyOrder();
    if (values.cuts().isEmpty() || sameValues || wide.anyOrder() == ValueOrder.BYTES) {
      return values;
    } else if (values.order() != wide.anyOrder()) {
      throw new IllegalArgumentException(
          "column %s has different types in different files, so its filters must use its own order"
              .formatted(source.to()));
    }
    ValueSet flipped = pastOddCount(values.cuts());
    return (values.startsInside() ? Split.others(flipped) : flipped)
        .withNull(values.containsNull());
  }

  /** The values that lie past an odd number of the cuts. Halving keeps long lists fast. */
  private ValueSet pastOddCount(List<Cut> cuts) {
    if (cuts.size() == 1) {
      return wide.kind() == LeafKind.FLOAT ? pastFloat(cuts.get(0)) : pastCount(cuts.get(0));
    }
    ValueSet left = pastOddCount(cuts.subList(0, cuts.size() / 2));
    ValueSet right = pastOddCount(cuts.subList(cuts.size() / 2, cuts.size()));
    return left.union(right).intersect(left.intersect(right).complement());
  }

  private ValueSet pastCount(Cut cut) {
    Object value = value(cut.value());
    if (cut.after() && isRounded() && value instanceof Duration time) {
      return Literals.of(narrow).at(time.plus(1, wide.unit())).above(true);
    }
    return Literals.of(narrow).at(value).above(!cut.after());
  }

  private boolean isRounded() {
    return source.widening() instanceof Promotions.RoundingDown;
  }

  private Object value(byte[] bytes) {
    if (wide.anyOrder() == ValueOrder.DECIMAL) {
      BigInteger digits = bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
      return new BigDecimal(digits, wide.scale());
    }
    long count = ValueOrder.SIGNED.key(bytes, 0, bytes.length);
    if (wide.kind() == LeafKind.UNSIGNED) {
      return BigInteger.valueOf(count).mod(BigInteger.TWO.pow(bytes.length * Byte.SIZE));
    } else if (wide.kind() != LeafKind.TIME && wide.kind() != LeafKind.TIMESTAMP) {
      return BigDecimal.valueOf(count, wide.scale());
    }
    boolean largest = count == Long.MAX_VALUE || count == -Long.MAX_VALUE;
    boolean finer = narrow.kind() == LeafKind.INT96 || isRounded();
    if (largest && Widening.hasInfinity(wide) && !finer) {
      return count > 0 ? Times.Infinity.FUTURE : Times.Infinity.PAST;
    }
    return Duration.of(count, wide.unit());
  }

  /**
   * Float sets tell zeros and NaNs apart, which no literal does. Widening keeps the order, so this
   * bisects the narrow type's values, of which there are at most 2^32.
   */
  private ValueSet pastFloat(Cut cut) {
    long end = 1L << (narrow.width() * Byte.SIZE);
    long low = 0;
    long high = end;
    var one = new VectorBuilder(source.from().type().required());
    while (low < high) {
      long middle = (low + high) >>> 1;
      one.clear();
      one.addBytes(0, ranked(middle), 0, narrow.width());
      int side = ValueOrder.FLOAT.compare(widened(one.view(), 0).getBytes(0), cut.value());
      if (side > 0 || (side == 0 && !cut.after())) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    ValueOrder order = narrow.anyOrder();
    return low == end ? ValueSet.none(order) : ValueSet.above(order, ranked(low), true);
  }

  /** The narrow value that has this many others before it. */
  private byte[] ranked(long rank) {
    long sign = 1L << (narrow.width() * Byte.SIZE - 1);
    long bits =
        switch (narrow.anyOrder()) {
          case UNSIGNED -> rank;
          case FLOAT -> rank < sign ? ~rank : rank ^ sign;
          default -> rank ^ sign;
        };
    byte[] bytes = new byte[narrow.width()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (bits >> (i * Byte.SIZE));
    }
    return bytes;
  }
}
