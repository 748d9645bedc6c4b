package dev.inlay.duckdb;

import dev.inlay.duckdb.Term.Operator;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.parquet.types.Literals;
import dev.inlay.parquet.types.Split;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** The stored values of one type for which DuckDB's tests can have an outcome. */
record ValueTests(LeafType type) {
  /**
   * Whether DuckDB orders a leaf's values against a constant as {@link Literals} does. It does not
   * where it is shown other values than the stored ones: INT96 and zoned times, which are cut to
   * microseconds, and wide decimals, which are text.
   */
  static boolean compares(Column leaf, Object constant) {
    LeafType type = leaf.leafType();
    if (leaf.order() == null) {
      return false;
    }
    return switch (type.kind()) {
      case BOOLEAN -> constant instanceof Boolean;
      case SIGNED, UNSIGNED ->
          constant instanceof BigDecimal
              || (constant instanceof Double real && Double.isFinite(real));
      case DECIMAL -> constant instanceof BigDecimal && type.precision() <= 38;
      case FLOAT -> constant instanceof Float || constant instanceof Double;
      case DATE, TIMESTAMP -> constant instanceof Duration;
      case TIME -> constant instanceof Duration && !type.isUtc();
      case STRING, ENUM, BINARY -> constant instanceof byte[];
      case UUID -> constant instanceof UUID;
      default -> false;
    };
  }

  /** At least the values, null among them, for which a test against constants has an outcome. */
  ValueSet where(Operator operator, List<Object> constants, boolean outcome) {
    Literals literals = Literals.of(type);
    Split first = literals.at(constants.get(0));
    ValueSet values =
        switch (operator) {
          case LESS -> outcome ? first.less() : first.above(true);
          case GREATER -> outcome ? first.greater() : first.below(true);
          case EQUAL, IN -> {
            ValueSet equal = literals.in(constants.stream().map(literals::at).toList());
            yield outcome ? equal : Split.others(equal);
          }
          case NOT_DISTINCT -> outcome ? first.equal() : first.equal().complement();
          case BETWEEN -> {
            Split last = literals.at(constants.get(1));
            yield outcome
                ? first.above(true).intersect(last.below(true))
                : first.below(true).union(last.above(true));
          }
          case STARTS_WITH -> {
            ValueSet prefixed = ValueSet.prefix((byte[]) constants.get(0));
            yield outcome ? prefixed : Split.others(prefixed);
          }
          case LIKE ->
              ValueSet.prefix(outcome ? beforeWildcards((byte[]) constants.get(0)) : new byte[0]);
          default -> throw new IllegalArgumentException(operator + " tests no value");
        };
    return withUnfit(values, literals);
  }

  private static byte[] beforeWildcards(byte[] pattern) {
    int end = 0;
    while (end < pattern.length && "%_\\".indexOf(pattern[end]) < 0) {
      end++;
    }
    return Arrays.copyOf(pattern, end);
  }

  /** DuckDB is shown only the low bits of a small integer, so one that has more may be anything. */
  private ValueSet withUnfit(ValueSet values, Literals literals) {
    boolean signed = type.kind() == LeafKind.SIGNED;
    if (!(signed || type.kind() == LeafKind.UNSIGNED) || type.bits() >= Integer.SIZE) {
      return values;
    }
    long least = signed ? -(1L << (type.bits() - 1)) : 0;
    long most = least + (1L << type.bits()) - 1;
    return values.union(literals.at(least).less()).union(literals.at(most).greater());
  }
}
