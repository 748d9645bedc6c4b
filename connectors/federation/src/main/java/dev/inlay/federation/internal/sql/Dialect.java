package dev.inlay.federation.internal.sql;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of one kind of source. It is also the list of what that kind computes exactly as DuckDB
 * does: a method gives null for all else, which then runs elsewhere.
 */
public abstract class Dialect {
  /** A name, quoted. */
  public String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The type of a column that holds every usual value of this type. */
  public abstract @Nullable String columnType(DuckType type);

  abstract @Nullable String constant(DuckType type, @Nullable String text);

  /** A call other than those that mean the same everywhere. */
  abstract @Nullable String function(RexNode call, List<String> arguments);

  /** An aggregate function of one column. */
  public abstract @Nullable String aggregate(
      String function, boolean distinct, DuckType type, String argument);

  /**
   * Whether rows can be grouped and sorted by such values.
   *
   * @param brief whether they come from a short column of the source itself
   */
  public abstract boolean isKey(DuckType type, boolean brief);

  /**
   * Whether it joins in less than quadratic time wherever DuckDB does.
   *
   * @param keys the types of the equalities between the two sides
   */
  public abstract boolean joins(JoinRelType type, List<DuckType> keys);

  /** What makes a subquery one that the source indexes for a join, if it needs that. */
  public String indexingClause() {
    return "";
  }

  /** What ends the conditions of an EXISTS, if the source needs anything there. */
  public String existsGuard() {
    return "";
  }

  /** A value as it is compared by order. */
  String ordered(DuckType type, String value) {
    return value;
  }

  /** An expression whose columns are given. */
  public final @Nullable String expression(RexNode expression, IntFunction<Fragment> columns) {
    Constant constant = Constant.of(expression);
    if (constant != null) {
      return constant(constant.type(), constant.text());
    } else if (expression instanceof RexInputRef column) {
      return columns.apply(column.getIndex()).sql();
    }
    String name = Algebra.name(expression);
    var arguments = new ArrayList<String>();
    for (RexNode argument : Algebra.arguments(expression)) {
      String sql = expression(operand(name, argument), columns);
      if (sql == null || !computesWith(DuckType.of(argument))) {
        return null;
      }
      arguments.add(sql);
    }
    String first = arguments.get(0);
    DuckType type = DuckType.of(Algebra.arguments(expression).get(0));
    return switch (name) {
      case "AND", "OR", "=", "<>" -> "(" + String.join(" " + name + " ", arguments) + ")";
      case "<", "<=", ">", ">=" ->
          "(" + ordered(type, first) + " " + name + " " + ordered(type, arguments.get(1)) + ")";
      case "NOT" -> "(NOT " + first + ")";
      case "IS NULL", "IS NOT NULL" -> "(" + first + " " + name + ")";
      case "IN" ->
          "(" + first + " IN (" + String.join(", ", arguments.subList(1, arguments.size())) + "))";
      case "COALESCE" -> "COALESCE(" + String.join(", ", arguments) + ")";
      case "CASE" -> {
        var text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
          text.append(" WHEN ").append(arguments.get(i));
          text.append(" THEN ").append(arguments.get(i + 1));
        }
        yield text + " ELSE " + arguments.get(arguments.size() - 1) + " END";
      }
      default -> function(expression, arguments);
    };
  }

  /** A call's argument as it is written. */
  RexNode operand(String call, RexNode argument) {
    return argument;
  }

  boolean computesWith(DuckType type) {
    return true;
  }

  public final boolean computes(RexNode expression) {
    return expression(expression, column -> Fragment.column("c")) != null;
  }

  /** A condition of WHERE or ON, where NULL is as good as false. This dialect must compute it. */
  public final String condition(RexNode condition, IntFunction<Fragment> columns) {
    return condition.isAlwaysTrue()
        ? conjunct(condition, columns)
        : Algebra.conjuncts(condition).stream()
            .map(each -> conjunct(each, columns))
            .collect(Collectors.joining(" AND "));
  }

  String conjunct(RexNode conjunct, IntFunction<Fragment> columns) {
    return Objects.requireNonNull(expression(conjunct, columns));
  }

  /** The columns of a scan whose table has this alias. */
  public final List<Fragment> columns(SourceScan scan, String alias) {
    var columns = new ArrayList<Fragment>();
    for (Field field : scan.fields()) {
      String stored = alias + "." + name(field.name());
      String read = field.reading().apply(stored);
      boolean plain = read.equals(stored);
      columns.add(
          new Fragment(
              read,
              plain,
              plain && field.traits().indexed(),
              field.traits().searchable() ? stored : null));
    }
    return columns;
  }

  public String sortKey(DuckType type, String value, RelFieldCollation order) {
    return ordered(type, value)
        + (order.direction.isDescending() ? " DESC" : "")
        + (order.nullDirection == NullDirection.FIRST ? " NULLS FIRST" : " NULLS LAST");
  }

  static String call(String function, boolean distinct, String argument) {
    return function + (distinct ? "(DISTINCT " : "(") + argument + ")";
  }
}
