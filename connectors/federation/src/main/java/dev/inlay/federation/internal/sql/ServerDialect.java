package dev.inlay.federation.internal.sql;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL's and MariaDB's lists have in common. */
public abstract class ServerDialect extends Dialect {
  /** A value in the form in which it leaves the server. */
  public abstract String exported(DuckType type, String value);

  /** Both compare integers and decimals exactly, and a cast would hide a column's index. */
  @Override
  RexNode operand(String call, RexNode argument) {
    return Algebra.COMPARISONS.contains(call) ? Algebra.unwidened(argument) : argument;
  }

  /**
   * A test of text against a constant pattern, as LIKE.
   *
   * @param knowsCharacters whether the server's {@code _} matches a character, and not a byte
   */
  final @Nullable String like(RexNode call, String value, boolean knowsCharacters) {
    RexNode sought = Algebra.arguments(call).get(1);
    String text = Constant.textOf(sought);
    String name = Algebra.name(call);
    boolean isPattern = name.endsWith("~~");
    if (text == null
        || !DuckType.of(sought).is(Kind.VARCHAR)
        || !DuckType.of(Algebra.arguments(call).get(0)).is(Kind.VARCHAR)
        || (isPattern && !knowsCharacters && text.contains("_"))) {
      return null;
    }
    String escaped = text.replaceAll(isPattern ? "!" : "[!%_]", "!$0");
    String pattern =
        switch (name) {
          case "prefix", "starts_with" -> escaped + "%";
          case "suffix", "ends_with" -> "%" + escaped;
          case "contains" -> "%" + escaped + "%";
          default -> escaped;
        };
    String literal = constant(Kind.VARCHAR.type(), pattern);
    return literal == null
        ? null
        : "(" + value + (name.equals("!~~") ? " NOT" : "") + " LIKE " + literal + " ESCAPE '!')";
  }

  /** Whether a division of integers is by a constant that cannot make it fail. */
  static boolean hasSafeDivisor(RexNode call) {
    String divisor = Constant.textOf(Algebra.arguments(call).get(1));
    return divisor != null && !divisor.equals("0") && !divisor.equals("-1");
  }

  /** Whether a call's result and all its arguments are decimals. */
  static boolean isDecimal(RexNode call) {
    return DuckType.of(call).is(Kind.DECIMAL)
        && Algebra.arguments(call).stream().allMatch(each -> DuckType.of(each).is(Kind.DECIMAL));
  }

  /** Whether a call's result and all its arguments have one signed type of 16 to 64 bits. */
  static boolean isSignedInteger(RexNode call) {
    DuckType type = DuckType.of(call);
    return (type.is(Kind.SMALLINT) || type.is(Kind.INTEGER) || type.is(Kind.BIGINT))
        && Algebra.arguments(call).stream().allMatch(each -> DuckType.of(each).equals(type));
  }

  /** The digits and the scale that a sum, difference or product of decimals can need. */
  static DuckType exactResult(RexNode call) {
    List<DuckType> types =
        Algebra.arguments(call).stream().map(Algebra::unwidened).map(DuckType::of).toList();
    List<DuckType> declared = Algebra.arguments(call).stream().map(DuckType::of).toList();
    int last = types.size() - 1;
    int firstWhole = types.get(0).digits() - types.get(0).scale();
    int lastWhole = types.get(last).digits() - types.get(last).scale();
    if (Algebra.name(call).equals("*")) {
      int scale = declared.get(0).scale() + declared.get(last).scale();
      return DuckType.decimal(firstWhole + lastWhole + scale, scale);
    }
    int scale = Math.max(declared.get(0).scale(), declared.get(last).scale());
    return DuckType.decimal(Math.max(firstWhole, lastWhole) + last + scale, scale);
  }

  static String infix(String operator, List<String> arguments) {
    return arguments.size() == 1
        ? "(" + operator + " " + arguments.get(0) + ")"
        : "(" + arguments.get(0) + " " + operator + " " + arguments.get(1) + ")";
  }
}
