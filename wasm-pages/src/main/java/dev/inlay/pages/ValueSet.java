package dev.inlay.pages;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of one column's values, with or without null. Every comparison, IN list and
 * prefix test on a column, and every AND, OR and NOT of those, is such a set.
 *
 * <p>The set is stored as ascending <em>cuts</em> of the sort order. Membership flips at each cut.
 */
public final class ValueSet {
  /** The place just before, or just after, a value. The array must not be changed. */
  public record Cut(byte[] value, boolean after) {}

  private final ValueOrder order;
  private final boolean startsInside;
  private final List<Cut> cuts;
  private final boolean containsNull;

  private ValueSet(ValueOrder order, boolean startsInside, List<Cut> cuts, boolean containsNull) {
    this.order = order;
    this.startsInside = startsInside;
    this.cuts = List.copyOf(cuts);
    this.containsNull = containsNull;
  }

  public static ValueSet none(ValueOrder order) {
    return new ValueSet(order, false, List.of(), false);
  }

  /** Everything but null. */
  public static ValueSet allValues(ValueOrder order) {
    return new ValueSet(order, true, List.of(), false);
  }

  public static ValueSet onlyNull(ValueOrder order) {
    return new ValueSet(order, false, List.of(), true);
  }

  public static ValueSet equalTo(ValueOrder order, byte[] value) {
    return in(order, List.of(value));
  }

  public static ValueSet in(ValueOrder order, Collection<byte[]> values) {
    var sorted = new TreeSet<byte[]>(order::compare);
    sorted.addAll(values);
    var cuts = new ArrayList<Cut>();
    for (byte[] value : sorted) {
      byte[] copy = value.clone();
      cuts.add(new Cut(copy, false));
      cuts.add(new Cut(copy, true));
    }
    return new ValueSet(order, false, cuts, false);
  }

  public static ValueSet below(ValueOrder order, byte[] value, boolean inclusive) {
    return new ValueSet(order, true, List.of(new Cut(value.clone(), inclusive)), false);
  }

  public static ValueSet above(ValueOrder order, byte[] value, boolean inclusive) {
    return new ValueSet(order, false, List.of(new Cut(value.clone(), !inclusive)), false);
  }

  /** The byte strings that start with {@code prefix}. */
  public static ValueSet prefix(byte[] prefix) {
    ValueSet from = above(ValueOrder.BYTES, prefix, true);
    for (int last = prefix.length - 1; last >= 0; last--) {
      if (prefix[last] != (byte) 0xff) {
        byte[] end = Arrays.copyOf(prefix, last + 1);
        end[last]++;
        return from.intersect(below(ValueOrder.BYTES, end, false));
      }
    }
    return from;
  }

  public ValueOrder order() {
    return order;
  }

  /** Whether the values before the first cut are members. */
  public boolean startsInside() {
    return startsInside;
  }

  public List<Cut> cuts() {
    return cuts;
  }

  public boolean containsNull() {
    return containsNull;
  }

  /** False only if no value but null can be a member. */
  public boolean hasValues() {
    return startsInside || !cuts.isEmpty();
  }

  public ValueSet withNull(boolean member) {
    return new ValueSet(order, startsInside, cuts, member);
  }

  /** Everything that is not in this set, null included. */
  public ValueSet complement() {
    return new ValueSet(order, !startsInside, cuts, !containsNull);
  }

  public ValueSet union(ValueSet other) {
    return complement().intersect(other.complement()).complement();
  }

  public ValueSet intersect(ValueSet other) {
    if (order != other.order) {
      throw new IllegalArgumentException("cannot combine " + order + " with " + other.order);
    }
    var merged = new ArrayList<Cut>();
    int mine = 0;
    int theirs = 0;
    while (mine < cuts.size() || theirs < other.cuts.size()) {
      int first =
          mine == cuts.size()
              ? 1
              : theirs == other.cuts.size() ? -1 : compare(cuts.get(mine), other.cuts.get(theirs));
      Cut cut = first <= 0 ? cuts.get(mine) : other.cuts.get(theirs);
      boolean before = insideAfter(mine) && other.insideAfter(theirs);
      mine += first <= 0 ? 1 : 0;
      theirs += first >= 0 ? 1 : 0;
      if (before != (insideAfter(mine) && other.insideAfter(theirs))) {
        merged.add(cut);
      }
    }
    return new ValueSet(
        order, startsInside && other.startsInside, merged, containsNull && other.containsNull);
  }

  public boolean contains(byte[] bytes, int offset, int length) {
    return insideAfter(cutsBelow(bytes, offset, length));
  }

  /** False only if no value from {@code min} to {@code max} is a member. */
  public boolean overlaps(byte[] min, byte[] max) {
    int below = cutsBelow(min, 0, min.length);
    return insideAfter(below) || below != cutsBelow(max, 0, max.length);
  }

  /** True only if every value from {@code min} to {@code max} is a member. */
  public boolean covers(byte[] min, byte[] max) {
    int below = cutsBelow(min, 0, min.length);
    return insideAfter(below) && below == cutsBelow(max, 0, max.length);
  }

  /** The non-null members, if the set lists them one by one; otherwise null. */
  public @Nullable List<byte[]> points() {
    if (startsInside || cuts.size() % 2 != 0) {
      return null;
    }
    var points = new ArrayList<byte[]>();
    for (int i = 0; i < cuts.size(); i += 2) {
      if (order.compare(cuts.get(i).value(), cuts.get(i + 1).value()) != 0) {
        return null;
      }
      points.add(cuts.get(i).value().clone());
    }
    return points;
  }

  /** Writes the numbers of the vector's slots that are members, and returns their count. */
  public int select(ColumnVector vector, int[] slots) {
    int count = 0;
    int width = vector.type().width();
    byte[] data = vector.data();
    if (order.hasKeys() && cuts.size() <= 2 && width > 0) {
      // One interval, or its complement: compare keys without a search.
      Cut low = cuts.isEmpty() ? null : cuts.get(0);
      Cut high = cuts.size() < 2 ? null : cuts.get(1);
      long lowKey = low == null ? Long.MAX_VALUE : order.key(low.value(), 0, low.value().length);
      long highKey =
          high == null ? Long.MAX_VALUE : order.key(high.value(), 0, high.value().length);
      boolean atLow = low != null && !low.after();
      boolean atHigh = high != null && !high.after();
      for (int slot = 0; slot < vector.size(); slot++) {
        long key = order.key(data, vector.dataOffset() + slot * width, width);
        boolean pastLow = atLow ? key >= lowKey : key > lowKey;
        boolean pastHigh = atHigh ? key >= highKey : key > highKey;
        if (vector.isNull(slot) ? containsNull : startsInside ^ pastLow ^ pastHigh) {
          slots[count++] = slot;
        }
      }
      return count;
    }
    for (int slot = 0; slot < vector.size(); slot++) {
      if (vector.isNull(slot)
          ? containsNull
          : contains(data, vector.start(slot), vector.length(slot))) {
        slots[count++] = slot;
      }
    }
    return count;
  }

  private boolean insideAfter(int cutCount) {
    return startsInside ^ (cutCount % 2 == 1);
  }

  private int compare(Cut left, Cut right) {
    int byValue = order.compare(left.value(), right.value());
    return byValue != 0 ? byValue : Boolean.compare(left.after(), right.after());
  }

  private int cutsBelow(byte[] bytes, int offset, int length) {
    int low = 0;
    int high = cuts.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      Cut cut = cuts.get(middle);
      int side = order.compare(cut.value(), 0, cut.value().length, bytes, offset, length);
      if (side < 0 || (side == 0 && !cut.after())) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
