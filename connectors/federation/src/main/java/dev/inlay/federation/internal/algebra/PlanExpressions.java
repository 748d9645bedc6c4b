package dev.inlay.federation.internal.algebra;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.federation.internal.algebra.Algebra.Measure;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Reads the bound expressions of a serialized plan.
 *
 * @param row what each position of the operator's input stands for
 */
record PlanExpressions(List<RexNode> row) {
  /** Each depends on its arguments alone, and keeps them all when it is bound. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          """
          + - * / // % ** & | << >> || ~~ !~~ ~~* !~~* abs sign round trunc floor ceil ceiling sqrt
          ln log log2 log10 exp pow power greatest least isnan isinf isfinite prefix suffix contains
          starts_with ends_with like_escape not_like_escape length strlen lower upper lcase ucase trim
          ltrim rtrim substring substr left right concat concat_ws replace reverse lpad rpad strpos
          instr position md5 regexp_matches regexp_full_match year quarter month week day hour minute
          second dayofweek dayofmonth dayofyear isodow isoyear epoch epoch_ms date_part date_trunc
          date_diff datediff last_day monthname dayname strftime make_date to_days to_months to_years
          """
              .strip()
              .split("\\s+"));

  /** Each ignores NULL and the order of its rows. */
  private static final Set<String> AGGREGATES =
      Set.of(
          """
          count sum avg min max bool_and bool_or stddev stddev_samp stddev_pop variance var_samp
          var_pop approx_count_distinct
          """
              .strip()
              .split("\\s+"));

  private static final Map<String, String> COMPARISONS =
      Map.of(
          "COMPARE_EQUAL", "=",
          "COMPARE_NOTEQUAL", "<>",
          "COMPARE_LESSTHAN", "<",
          "COMPARE_LESSTHANOREQUALTO", "<=",
          "COMPARE_GREATERTHAN", ">",
          "COMPARE_GREATERTHANOREQUALTO", ">=",
          "COMPARE_DISTINCT_FROM", "IS DISTINCT FROM",
          "COMPARE_NOT_DISTINCT_FROM", "IS NOT DISTINCT FROM");

  List<RexNode> readAll(JsonNode expressions) {
    var all = new ArrayList<RexNode>();
    expressions.forEach(expression -> all.add(read(expression)));
    return all;
  }

  RexNode read(JsonNode expression) {
    String kind = expression.path("type").asText();
    if (kind.equals("BOUND_REF")) {
      int index = expression.path("index").asInt();
      if (index >= row.size()
          || !DuckType.of(row.get(index)).equals(PlanValues.type(expression.path("return_type")))) {
        throw new Unplannable("a column that changes its type");
      }
      return row.get(index);
    }
    List<RexNode> arguments = readAll(expression.path("children"));
    if (COMPARISONS.containsKey(kind)) {
      return compare(kind, arguments.get(0), arguments.get(1));
    }
    return switch (kind) {
      case "VALUE_CONSTANT" -> PlanValues.constant(expression.path("value")).expression();
      case "CONJUNCTION_AND" -> Algebra.and(arguments);
      case "CONJUNCTION_OR" -> RexUtil.composeDisjunction(Algebra.REX, arguments);
      case "OPERATOR_NOT" -> not(arguments.get(0));
      case "OPERATOR_IS_NULL" -> nullTest(true, arguments);
      case "OPERATOR_IS_NOT_NULL" -> nullTest(false, arguments);
      case "COMPARE_IN" -> Algebra.call("IN", Kind.BOOLEAN.type(), arguments);
      case "COMPARE_NOT_IN" -> not(Algebra.call("IN", Kind.BOOLEAN.type(), arguments));
      case "COMPARE_BETWEEN" -> between(expression.path("function_data"), arguments);
      case "OPERATOR_COALESCE" -> Algebra.call("COALESCE", type(expression), arguments);
      case "OPERATOR_CAST" -> {
        boolean trying = expression.path("function_data").path("try_cast").asBoolean();
        yield Algebra.call(trying ? "TRY_CAST" : Algebra.CAST, type(expression), arguments);
      }
      case "CASE_EXPR" -> {
        for (JsonNode check : expression.path("case_checks")) {
          arguments.add(read(check.path("when_expr")));
          arguments.add(read(check.path("then_expr")));
        }
        arguments.add(read(expression.path("else_expr")));
        yield Algebra.call("CASE", type(expression), arguments);
      }
      case "BOUND_FUNCTION" ->
          switch (name(expression)) {
            case "constant_or_null" -> constantOrNull(arguments);
            case "struct_extract" ->
                Algebra.call(
                    "struct_extract", PlanValues.type(expression.path("return_type")), arguments);
            default ->
                Algebra.call(known(name(expression), FUNCTIONS), type(expression), arguments);
          };
      default -> throw new Unplannable("an expression of kind " + kind);
    };
  }

  /** What DuckDB makes of a comparison whose result only NULL can change. */
  private static RexNode constantOrNull(List<RexNode> arguments) {
    DuckType type = DuckType.of(arguments.get(0));
    RexNode present =
        Algebra.and(
            arguments.stream().skip(1).map(each -> nullTest(false, List.of(each))).toList());
    return Algebra.call(
        "CASE", type, List.of(present, arguments.get(0), new Constant(type, null).expression()));
  }

  static RexNode compare(String comparison, RexNode left, RexNode right) {
    String name = COMPARISONS.get(comparison);
    if (name == null || DuckType.of(left).is(Kind.OTHER)) {
      throw new Unplannable("a comparison of nested values");
    }
    return Algebra.call(name, Kind.BOOLEAN.type(), List.of(left, right));
  }

  private static RexNode not(RexNode condition) {
    return Algebra.REX.makeCall(
        Algebra.nullableBoolean(), SqlStdOperatorTable.NOT, List.of(condition));
  }

  private static RexNode nullTest(boolean isNull, List<RexNode> arguments) {
    return Algebra.REX.makeCall(
        Algebra.nullableBoolean(),
        isNull ? SqlStdOperatorTable.IS_NULL : SqlStdOperatorTable.IS_NOT_NULL,
        arguments);
  }

  private static RexNode between(JsonNode ends, List<RexNode> arguments) {
    if (!ends.path("lower_inclusive").asBoolean() || !ends.path("upper_inclusive").asBoolean()) {
      throw new Unplannable("an open range");
    }
    return Algebra.and(
        List.of(
            compare("COMPARE_GREATERTHANOREQUALTO", arguments.get(0), arguments.get(1)),
            compare("COMPARE_LESSTHANOREQUALTO", arguments.get(0), arguments.get(2))));
  }

  /** A FILTER clause becomes an argument that is NULL for the rows left out. */
  Measure measure(JsonNode aggregate) {
    String function = known(name(aggregate).replace("count_star", "count"), AGGREGATES);
    List<RexNode> arguments = readAll(aggregate.path("children"));
    if (arguments.size() > 1
        || aggregate.hasNonNull("order_bys")
        || !aggregate.path("state_export").asText().equals("NONE")) {
      throw new Unplannable("this form of " + function);
    }
    RexNode argument = arguments.isEmpty() ? null : arguments.get(0);
    if (aggregate.hasNonNull("filter")) {
      RexNode kept =
          argument == null ? new Constant(Kind.INTEGER.type(), "1").expression() : argument;
      DuckType type = DuckType.of(kept);
      if (type.is(Kind.OTHER)) {
        throw new Unplannable("a filtered aggregate of nested values");
      }
      RexNode none = new Constant(type, null).expression();
      argument = Algebra.call("CASE", type, List.of(read(aggregate.path("filter")), kept, none));
    }
    boolean distinct = aggregate.path("aggregate_type").asText().equals("DISTINCT");
    return new Measure(function, type(aggregate), distinct, argument);
  }

  private static DuckType type(JsonNode expression) {
    return PlanValues.nameableType(expression.path("return_type"));
  }

  private static String name(JsonNode function) {
    JsonNode path = function.path("qname").path("path");
    return path.path(path.size() - 1).asText();
  }

  private static String known(String function, Set<String> names) {
    if (!names.contains(function)) {
      throw new Unplannable("the function " + function);
    }
    return function;
  }
}
