package dev.inlay.federation.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What MariaDB computes as DuckDB does. Text is read as the bytes of its UTF-8, which no collation
 * folds or pads, and a TIMESTAMPTZ as a DATETIME in UTC.
 */
public final class MariaDialect extends ServerDialect {
  private static final int MOST_DIGITS = 65;
  private static final int LARGEST_SCALE = 30;

  /** Printable ASCII without the two characters whose meaning depends on the session. */
  private static final Pattern PLAIN_TEXT = Pattern.compile("[ -~&&[^'\\\\]]+");

  @Override
  public String name(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  /** It has no NaN, infinity or -0.0, so it is sent no floating-point numbers. */
  @Override
  public @Nullable String columnType(DuckType type) {
    return switch (type.kind()) {
      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, UTINYINT, USMALLINT, UINTEGER -> "BIGINT";
      case UBIGINT -> "BIGINT UNSIGNED";
      case HUGEINT, DECIMAL -> type.scale() > LARGEST_SCALE ? null : decimal(type);
      case VARCHAR, BLOB -> "LONGBLOB";
      case DATE -> "DATE";
      case TIMESTAMP, TIMESTAMPTZ -> "DATETIME(6)";
      default -> null;
    };
  }

  private static String decimal(DuckType type) {
    return "DECIMAL(" + type.digits() + "," + type.scale() + ")";
  }

  @Override
  boolean computesWith(DuckType type) {
    return type.isFloating() || columnType(type) != null;
  }

  @Override
  @Nullable String constant(DuckType type, @Nullable String text) {
    if (!computesWith(type)) {
      return null;
    } else if (text == null) {
      return typedNull(type);
    }
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.parseBoolean(text) ? "1" : "0";
      case HUGEINT, DECIMAL -> "CAST(" + text + " AS " + decimal(type) + ")";
      case FLOAT, DOUBLE ->
          Double.isFinite(Double.parseDouble(text)) && !text.equals("-0.0")
              ? "(" + text + (text.contains("E") ? ")" : "E0)")
              : null;
      case VARCHAR ->
          PLAIN_TEXT.matcher(text).matches()
              ? "CAST('" + text + "' AS BINARY)"
              : "X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
      case BLOB -> "X'" + text + "'";
      case DATE -> text.endsWith("infinity") ? null : "DATE'" + text + "'";
      case TIMESTAMP, TIMESTAMPTZ -> text.endsWith("infinity") ? null : "TIMESTAMP'" + text + "'";
      default -> "(" + text + ")";
    };
  }

  /** A bare NULL would make a subquery's column a string. */
  private String typedNull(DuckType type) {
    String cast =
        switch (type.kind()) {
          case FLOAT, DOUBLE -> "DOUBLE";
          case VARCHAR, BLOB -> "BINARY";
          case HUGEINT, DECIMAL, DATE, TIMESTAMP, TIMESTAMPTZ -> String.valueOf(columnType(type));
          default -> "SIGNED";
        };
    return "CAST(NULL AS " + cast + ")";
  }

  @Override
  @Nullable String function(RexNode call, List<String> arguments) {
    String name = Algebra.name(call);
    DuckType type = DuckType.of(call);
    DuckType from = DuckType.of(Algebra.arguments(call).get(0));
    String first = arguments.get(0);
    if (!computesWith(type)) {
      return null;
    }
    return switch (name) {
      case "IS NOT DISTINCT FROM" -> infix("<=>", arguments);
      case "IS DISTINCT FROM" -> "(NOT " + infix("<=>", arguments) + ")";
      case Algebra.CAST -> cast(from, type, first);
      case "+", "-", "*" -> arithmetic(call, infix(name, arguments));
      case "//", "%" ->
          isSignedInteger(call) && hasSafeDivisor(call)
              ? infix(name.equals("%") ? "%" : "DIV", arguments)
              : null;
      case "prefix", "starts_with", "suffix", "ends_with", "contains", "~~", "!~~" ->
          like(call, first, false);
      case "year", "quarter", "month", "day" ->
          from.is(Kind.DATE) || from.is(Kind.TIMESTAMP) ? name + "(" + first + ")" : null;
      default -> null;
    };
  }

  private static @Nullable String cast(DuckType from, DuckType to, String value) {
    if (from.is(Kind.TIMESTAMP) && to.is(Kind.DATE)) {
      return "CAST(" + value + " AS DATE)";
    } else if (!from.widensTo(to)) {
      return from.is(Kind.FLOAT) && to.is(Kind.DOUBLE) ? value : null;
    } else if (to.is(Kind.DECIMAL) || to.is(Kind.HUGEINT)) {
      return "CAST(" + value + " AS " + decimal(to) + ")";
    }
    return to.isUnsigned() || (from.isInteger() && !from.isUnsigned())
        ? value
        : "CAST(" + value + " AS SIGNED)";
  }

  /** It computes in wider types than DuckDB, so a result that DuckDB refuses is made to fail. */
  private static @Nullable String arithmetic(RexNode call, String sql) {
    DuckType type = DuckType.of(call);
    if (isSignedInteger(call)) {
      int most = type.is(Kind.SMALLINT) ? Short.MAX_VALUE : Integer.MAX_VALUE;
      return type.is(Kind.BIGINT) ? sql : checked(sql, Long.toString(-1L - most), "" + most);
    } else if (!isDecimal(call)) {
      return null;
    }
    DuckType exact = exactResult(call);
    if (exact.scale() != type.scale() || exact.digits() > MOST_DIGITS) {
      return null;
    }
    String most = "0" + "9".repeat(type.digits() - type.scale()) + "." + "9".repeat(type.scale());
    return exact.widensTo(type) ? sql : checked(sql, "-" + most + "0", most + "0");
  }

  private static @Nullable String checked(String value, String least, String most) {
    // Each level of nesting triples the text.
    return value.length() > 2000
        ? null
        : "IF(%1$s NOT BETWEEN %2$s AND %3$s, 9223372036854775807 + SIGN(ABS(%1$s)), %1$s)"
            .formatted(value, least, most);
  }

  /** Adds a looser test of the stored column, which an index can answer. */
  @Override
  String conjunct(RexNode conjunct, IntFunction<Fragment> columns) {
    String exact = super.conjunct(conjunct, columns);
    List<RexNode> arguments = Algebra.arguments(conjunct);
    if (arguments.size() < 2 || !(arguments.get(0) instanceof RexInputRef column)) {
      return exact;
    }
    String stored = columns.apply(column.getIndex()).stored();
    DuckType type = DuckType.of(column);
    var values = new ArrayList<String>();
    for (RexNode argument : arguments.subList(1, arguments.size())) {
      String text = Constant.textOf(argument);
      if (stored == null || text == null || !PLAIN_TEXT.matcher(text).matches()) {
        return exact;
      }
      values.add(type.is(Kind.VARCHAR) ? "'" + text + "'" : constant(type, text));
    }
    String name = Algebra.name(conjunct);
    boolean zoned = type.is(Kind.TIMESTAMPTZ);
    String loose =
        switch (name) {
          case "=", "IN" -> zoned ? null : " IN (" + String.join(", ", values) + ")";
          // No session's time zone is a day from UTC.
          case "<", "<=" -> type.isString() ? null : " <= " + widened(values.get(0), zoned, "+");
          case ">", ">=" -> type.isString() ? null : " >= " + widened(values.get(0), zoned, "-");
          default -> null;
        };
    return loose == null ? exact : "(" + stored + loose + " AND " + exact + ")";
  }

  private static String widened(String moment, boolean zoned, String sign) {
    return zoned ? "COALESCE(%1$s %2$s INTERVAL 1 DAY, %1$s)".formatted(moment, sign) : moment;
  }

  @Override
  public @Nullable String aggregate(
      String function, boolean distinct, DuckType type, String argument) {
    return switch (function) {
      case Algebra.TOTAL_COUNT -> "CAST(COALESCE(SUM(" + argument + "), 0) AS SIGNED)";
      case "count" -> call(function, distinct, argument);
      case "sum" ->
          type.isExact() && computesWith(type) ? call(function, distinct, argument) : null;
      case "min", "max" -> isKey(type, true) ? call(function, false, argument) : null;
      default -> null;
    };
  }

  /** It sorts and groups by the start of a long string. */
  @Override
  public boolean isKey(DuckType type, boolean brief) {
    return columnType(type) != null && (brief || !type.isString());
  }

  /** It joins through indexes, which the reading of text and dates hides. */
  @Override
  public boolean joins(JoinRelType type, List<DuckType> keys) {
    return type != JoinRelType.FULL && keys.stream().anyMatch(DuckType::isExact);
  }

  @Override
  public String indexingClause() {
    return " LIMIT 18446744073709551615";
  }

  /** Otherwise it reuses one row's result for the next whose columns its collation calls equal. */
  @Override
  public String existsGuard() {
    return " AND RAND() < 2";
  }

  @Override
  public String sortKey(DuckType type, String value, RelFieldCollation order) {
    boolean descending = order.direction.isDescending();
    boolean nullsFirst = order.nullDirection == NullDirection.FIRST;
    String nulls =
        nullsFirst != descending ? "" : value + (nullsFirst ? " IS NOT NULL, " : " IS NULL, ");
    return nulls + value + (descending ? " DESC" : "");
  }

  @Override
  public String exported(DuckType type, String value) {
    return type.isString() ? value : "CAST(CAST(" + value + " AS CHAR(80)) AS BINARY)";
  }
}
