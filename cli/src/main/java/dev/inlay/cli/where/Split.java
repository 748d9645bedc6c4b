package dev.inlay.cli.where;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;

/** A column's values that are less than a literal, and those that are greater. */
record Split(ValueSet less, ValueSet greater) {
  static Split at(ValueOrder order, byte[] value) {
    return new Split(ValueSet.below(order, value, false), ValueSet.above(order, value, false));
  }

  /** Every other value: none if the literal falls between two, and several for a zero or NaN. */
  ValueSet equal() {
    return others(less.union(greater));
  }

  /** The non-null values that are not in a set. */
  static ValueSet others(ValueSet values) {
    return values.complement().withNull(false);
  }
}
