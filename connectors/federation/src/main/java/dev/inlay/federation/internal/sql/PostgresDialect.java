package dev.inlay.federation.internal.sql;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What PostgreSQL computes as DuckDB does. Text is read in the database's collation, under which
 * equal means identical, and is ordered by its bytes.
 */
public final class PostgresDialect extends ServerDialect {
  private final boolean unicode;

  /** In a database whose encoding is not UTF-8, text is only passed on. */
  public PostgresDialect(boolean unicode) {
    this.unicode = unicode;
  }

  /** For a session with {@code standard_conforming_strings}. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  @Override
  public @Nullable String columnType(DuckType type) {
    return switch (type.kind()) {
      case TINYINT, UTINYINT, SMALLINT -> "smallint";
      case USMALLINT, INTEGER -> "integer";
      case UINTEGER, BIGINT -> "bigint";
      case UBIGINT, HUGEINT, DECIMAL -> "numeric(" + type.digits() + "," + type.scale() + ")";
      case BOOLEAN -> "boolean";
      case FLOAT -> "real";
      case DOUBLE -> "float8";
      case VARCHAR -> unicode ? "text" : null;
      case BLOB -> "bytea";
      case DATE -> "date";
      case TIME -> "time";
      case TIMESTAMP -> "timestamp";
      case TIMESTAMPTZ -> "timestamptz";
      case UUID -> "uuid";
      case TIMESTAMP_NS, INTERVAL, OTHER -> null;
    };
  }

  @Override
  boolean computesWith(DuckType type) {
    return columnType(type) != null;
  }

  @Override
  @Nullable String constant(DuckType type, @Nullable String text) {
    String column = columnType(type);
    if (column == null || (text != null && text.indexOf(0) >= 0)) {
      return null;
    }
    return (text == null ? "NULL" : literal(type.is(Kind.BLOB) ? "\\x" + text : text))
        + "::"
        + column;
  }

  @Override
  String ordered(DuckType type, String value) {
    return type.is(Kind.VARCHAR) ? value + " COLLATE \"C\"" : value;
  }

  @Override
  @Nullable String function(RexNode call, List<String> arguments) {
    String name = Algebra.name(call);
    List<RexNode> operands = Algebra.arguments(call);
    DuckType type = DuckType.of(call);
    DuckType from = DuckType.of(operands.get(0));
    String first = arguments.get(0);
    return switch (name) {
      case "IS DISTINCT FROM", "IS NOT DISTINCT FROM" -> infix(name, arguments);
      case Algebra.CAST ->
          from.widensTo(type)
                  || (from.is(Kind.FLOAT) && type.is(Kind.DOUBLE))
                  || (from.is(Kind.TIMESTAMP) && type.is(Kind.DATE))
              ? first + "::" + columnType(type)
              : null;
      case "+", "-", "*" -> arithmetic(call, infix(name, arguments));
      case "//", "%" ->
          isSignedInteger(call) && hasSafeDivisor(call)
              ? infix(name.substring(0, 1), arguments)
              : null;
      case "abs" -> isSignedInteger(call) || isDecimal(call) ? "abs(" + first + ")" : null;
      case "prefix", "starts_with", "suffix", "ends_with", "contains", "~~", "!~~" ->
          like(call, first, true);
      case "||" -> type.is(Kind.VARCHAR) && from.equals(type) ? infix(name, arguments) : null;
      case "length" -> from.is(Kind.VARCHAR) ? "length(" + first + ")::bigint" : null;
      case "substring", "substr" -> substring(operands, first);
      case "year", "quarter", "month", "day" -> hasNoZone(from) ? part(name, first) : null;
      case "date_trunc" -> truncation(call, arguments.get(1));
      default -> null;
    };
  }

  /**
   * Compares decimals as they are stored, where indexes and statistics apply. NaN is then the
   * greatest number and equals itself, as it does among DuckDB's floats.
   */
  @Override
  String conjunct(RexNode conjunct, IntFunction<Fragment> columns) {
    String name = Algebra.name(conjunct);
    int strict = Algebra.COMPARISONS.contains(name) ? 2 : name.equals("IN") ? 1 : 0;
    var bare = new HashMap<Integer, Fragment>();
    for (RexNode side : Algebra.arguments(conjunct).subList(0, strict)) {
      if (operand(name, side) instanceof RexInputRef column) {
        String stored = columns.apply(column.getIndex()).stored();
        if (stored != null) {
          bare.put(column.getIndex(), Fragment.column(stored));
        }
      }
    }
    return super.conjunct(conjunct, at -> bare.getOrDefault(at, columns.apply(at)));
  }

  /** Integers overflow as DuckDB's do. Decimals need a cast to fail where DuckDB's would. */
  private @Nullable String arithmetic(RexNode call, String sql) {
    DuckType type = DuckType.of(call);
    if (isSignedInteger(call)) {
      return sql;
    } else if (!isDecimal(call) || exactResult(call).scale() != type.scale()) {
      return null;
    }
    return exactResult(call).widensTo(type) ? sql : sql + "::" + columnType(type);
  }

  private static @Nullable String substring(List<RexNode> operands, String text) {
    var sql = new StringBuilder("substr(" + text);
    for (RexNode bound : operands.subList(1, operands.size())) {
      String number = Constant.textOf(bound);
      if (number == null || !number.matches("[1-9]\\d{0,7}")) {
        return null;
      }
      sql.append(", ").append(number);
    }
    return DuckType.of(operands.get(0)).is(Kind.VARCHAR) ? sql + ")" : null;
  }

  private static boolean hasNoZone(DuckType type) {
    return type.is(Kind.DATE) || type.is(Kind.TIMESTAMP);
  }

  /** In DuckDB infinity has no parts, and 1 BC is the year 0. */
  private static String part(String part, String moment) {
    String era = part.equals("year") ? " + (%2$s < '0001-01-01'::date)::integer" : "";
    return ("CASE WHEN isfinite(%2$s) THEN extract(%1$s FROM %2$s)::bigint" + era + " END")
        .formatted(part, moment);
  }

  private static @Nullable String truncation(RexNode call, String moment) {
    String unit = Constant.textOf(Algebra.arguments(call).get(0));
    return unit != null
            && Set.of("year", "quarter", "month", "day").contains(unit)
            && hasNoZone(DuckType.of(Algebra.arguments(call).get(1)))
            && DuckType.of(call).is(Kind.TIMESTAMP)
        ? "date_trunc('" + unit + "', " + moment + "::timestamp)"
        : null;
  }

  @Override
  public @Nullable String aggregate(
      String function, boolean distinct, DuckType type, String argument) {
    boolean exact =
        switch (function) {
          case "count", "bool_and", "bool_or" -> true;
          case "sum" -> type.isExact();
          case "min", "max" ->
              isKey(type, false)
                  && !Set.of(Kind.BOOLEAN, Kind.BLOB, Kind.UUID).contains(type.kind());
          default -> false;
        };
    if (function.equals(Algebra.TOTAL_COUNT)) {
      return "coalesce(sum(" + argument + "), 0)::bigint";
    } else if (!exact) {
      return null;
    } else if (type.is(Kind.VARCHAR) && !function.equals("count")) {
      return call(function, false, ordered(type, argument)) + " COLLATE \"default\"";
    }
    return call(function, distinct, argument) + (function.equals("sum") ? "::numeric" : "");
  }

  /** Which of 0.0 and -0.0 stands for their group would depend on the place. */
  @Override
  public boolean isKey(DuckType type, boolean brief) {
    return computesWith(type) && !type.isFloating();
  }

  @Override
  public boolean joins(JoinRelType type, List<DuckType> keys) {
    return !keys.isEmpty() || type != JoinRelType.FULL;
  }

  @Override
  public String exported(DuckType type, String value) {
    return switch (type.kind()) {
      case BOOLEAN -> value + "::integer";
      case BLOB -> "encode(" + value + ", 'hex')";
      case TIMESTAMPTZ -> value + " AT TIME ZONE 'UTC'";
      default -> value;
    };
  }
}
