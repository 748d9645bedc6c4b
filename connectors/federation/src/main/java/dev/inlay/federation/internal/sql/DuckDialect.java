package dev.inlay.federation.internal.sql;

import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The SQL of Inlay's own DuckDB, which computes everything. */
public final class DuckDialect extends Dialect {
  @Override
  public String columnType(DuckType type) {
    return type.toString();
  }

  @Override
  String constant(DuckType type, @Nullable String text) {
    if (text == null) {
      return "NULL::" + type;
    }
    return switch (type.kind()) {
      case VARCHAR ->
          text.indexOf(0) < 0
              ? InlayDuckDb.literal(text) + "::VARCHAR"
              : "(" + InlayDuckDb.literal(text).replace("\0", "' || chr(0) || '") + ")";
      case BLOB -> "unhex('" + text + "')";
      case TIMESTAMPTZ -> "'" + text + (text.endsWith("infinity") ? "" : "+00") + "'::" + type;
      default -> "'" + text + "'::" + type;
    };
  }

  /** Binding a call again could widen its result a second time, so numbers are cast. */
  @Override
  String function(RexNode call, List<String> arguments) {
    String name = Algebra.name(call);
    DuckType type = DuckType.of(call);
    String first = arguments.get(0);
    String sql =
        switch (name) {
          case Algebra.CAST, "TRY_CAST" -> name + "(" + first + " AS " + type + ")";
          case Algebra.MEAN -> mean(first, arguments.get(1), arguments.get(2));
          case "+", "-", "*", "/", "//", "%", "||", "IS DISTINCT FROM", "IS NOT DISTINCT FROM" ->
              arguments.size() == 1
                  ? "(" + name + " " + first + ")"
                  : "(" + first + " " + name + " " + arguments.get(1) + ")";
          default -> name(name) + "(" + String.join(", ", arguments) + ")";
        };
    return type.isExact() && !name.endsWith(Algebra.CAST) ? sql + "::" + type : sql;
  }

  /** DuckDB's own last step divides, in a precision that SQL has no type for. */
  private static String mean(String sum, String count, String type) {
    return ("finalize(to_aggregate_state({'count': %s, 'value':"
            + " replace(CAST(coalesce(%s, 0) AS VARCHAR), '.', '')::HUGEINT}, 'avg', [%s]))")
        .formatted(count, sum, type);
  }

  @Override
  public String aggregate(String function, boolean distinct, DuckType type, String argument) {
    return function.equals(Algebra.TOTAL_COUNT)
        ? "coalesce(sum(" + argument + "), 0)::BIGINT"
        : call(function, distinct, argument);
  }

  @Override
  public boolean isKey(DuckType type, boolean brief) {
    return true;
  }

  @Override
  public boolean joins(JoinRelType type, List<DuckType> keys) {
    return true;
  }

  /** A value as a field of a spool. */
  public static String encoded(DuckType type, String value) {
    String text =
        switch (type.kind()) {
          case BOOLEAN -> value + "::INTEGER::VARCHAR";
          case BLOB -> "hex(" + value + ")";
          case TIMESTAMPTZ -> finite(value, "make_timestamp(epoch_us(" + value + "))", "TIMESTAMP");
          case VARCHAR ->
              ("replace(replace(replace(replace(replace(%s, '\\', '\\\\'), chr(9), '\\t'),"
                      + " chr(10), '\\n'), chr(13), '\\r'), chr(0), '\\000')")
                  .formatted(value);
          default -> value;
        };
    return "coalesce(" + text + "::VARCHAR, '\\N')";
  }

  /** The type in which DuckDB's CSV reader takes a field of a spool. */
  public static DuckType parsedAs(DuckType type) {
    return type.isExact() ? type : Kind.VARCHAR.type();
  }

  /** The value of a field that was read as {@link #parsedAs}. */
  public static String decoded(DuckType type, String field) {
    return switch (type.kind()) {
      case BLOB -> "unhex(" + field + ")";
      case VARCHAR ->
          ("CASE WHEN contains(%1$s, '\\') THEN array_to_string(list_transform("
                  + "string_split(%1$s, '\\\\'), lambda part: replace(replace(replace(replace("
                  + "replace(replace(replace(part, '\\t', chr(9)), '\\n', chr(10)), '\\r', chr(13)),"
                  + " '\\b', chr(8)), '\\f', chr(12)), '\\v', chr(11)), '\\000', chr(0))), '\\')"
                  + " ELSE %1$s END")
              .formatted(field);
      case DATE, TIMESTAMP -> withEra(field) + "::" + type;
      case TIMESTAMPTZ -> {
        String utc = withEra(field) + "::TIMESTAMP";
        yield finite(utc, "make_timestamptz(epoch_us(" + utc + "))", "TIMESTAMPTZ");
      }
      default -> field + "::" + type;
    };
  }

  private static String finite(String moment, String converted, String type) {
    return "CASE WHEN isfinite(%1$s) THEN %2$s ELSE %1$s::%3$s END"
        .formatted(moment, converted, type);
  }

  /** PostgreSQL writes BC at the end, and DuckDB reads it after the date. */
  private static String withEra(String field) {
    return ("CASE WHEN suffix(%1$s, ' BC') THEN"
            + " regexp_replace(%1$s, '^(\\S+)(.*) BC$', '\\1 (BC)\\2') ELSE %1$s END")
        .formatted(field);
  }
}
