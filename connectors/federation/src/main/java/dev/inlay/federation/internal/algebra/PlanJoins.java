package dev.inlay.federation.internal.algebra;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Reads one join of a serialized plan, or one filter with the subqueries that it tests.
 *
 * <p>For IN and EXISTS, DuckDB adds a column that marks the rows with a match. Where the filter
 * keeps only marked rows that is a semi-join, and where it keeps only the others, an anti-join.
 */
final class PlanJoins {
  private static final String SAME = "COMPARE_NOT_DISTINCT_FROM";

  private final PlanReader reader;

  /** The value that the filter demands of the column at each position. */
  private final Map<Integer, Boolean> demands = new HashMap<>();

  PlanJoins(PlanReader reader) {
    this.reader = reader;
  }

  RelNode filter(JsonNode node) {
    for (JsonNode test : node.path("expressions")) {
      boolean negated = test.path("type").asText().equals("OPERATOR_NOT");
      JsonNode column = negated ? test.path("children").path(0) : test;
      if (column.path("type").asText().equals("BOUND_REF")) {
        demands.put(column.path("index").asInt(), !negated);
      }
    }
    RelNode input = marked(node.path("children").path(0));
    RexNode condition = Algebra.and(PlanReader.over(input).readAll(node.path("expressions")));
    return Algebra.filter(
        input,
        Algebra.conjuncts(condition).stream()
            .map(conjunct -> RexUtil.pullFactors(Algebra.REX, conjunct))
            .toList());
  }

  private RelNode marked(JsonNode node) {
    if (!node.path("join_type").asText().equals("MARK")) {
      return reader.read(node);
    }
    RelNode left = marked(node.path("children").path(0));
    Boolean wanted = demands.get(Algebra.width(left));
    boolean neverNull = true;
    for (JsonNode condition : node.path("conditions")) {
      neverNull &= condition.path("comparison").asText().equals(SAME);
    }
    if (wanted == null || (!wanted && !neverNull)) {
      throw new Unplannable("a subquery under NOT IN, OR or another expression");
    }
    RelNode joined = new Subquery(left, node).join(wanted ? JoinRelType.SEMI : JoinRelType.ANTI);
    List<RexNode> columns = Algebra.columns(joined, 0);
    columns.add(new Constant(Kind.BOOLEAN.type(), wanted.toString()).expression());
    return Algebra.project(joined, columns);
  }

  RelNode join(JsonNode node) {
    RelNode left = reader.read(node.path("children").path(0));
    RelNode right = reader.read(node.path("children").path(1));
    return switch (node.path("join_type").asText("INNER")) {
      case "INNER" -> join(node, left, right, JoinRelType.INNER);
      case "LEFT" -> join(node, left, right, JoinRelType.LEFT);
      case "FULL" -> join(node, left, right, JoinRelType.FULL);
      case "SEMI" -> join(node, left, right, JoinRelType.SEMI);
      case "ANTI" -> join(node, left, right, JoinRelType.ANTI);
      case "RIGHT" -> join(node, left, right, JoinRelType.RIGHT);
      default -> throw PlanReader.unknown(node);
    };
  }

  private static RelNode join(JsonNode node, RelNode left, RelNode right, JoinRelType type) {
    List<RexNode> rightColumns = Algebra.columns(right, Algebra.width(left));
    return Algebra.join(
        left, right, type, conditions(node, Algebra.columns(left, 0), rightColumns));
  }

  /** Each side of a comparison counts its own input's columns; other conditions count both. */
  private static List<RexNode> conditions(JsonNode node, List<RexNode> left, List<RexNode> right) {
    var whole = new PlanExpressions(both(left, right));
    var conditions = new ArrayList<RexNode>();
    if (node.hasNonNull("condition")) {
      conditions.add(whole.read(node.path("condition")));
    }
    for (JsonNode condition : node.path("conditions")) {
      String comparison = condition.path("comparison").asText();
      if (!condition.hasNonNull("right")) {
        conditions.add(whole.read(condition.path("left")));
        continue;
      }
      RexNode first = new PlanExpressions(left).read(condition.path("left"));
      RexNode second = new PlanExpressions(right).read(condition.path("right"));
      if (!comparison.equals(SAME) || !first.equals(second)) {
        conditions.add(PlanExpressions.compare(comparison, first, second));
      }
    }
    return conditions;
  }

  private static List<RexNode> both(List<RexNode> first, List<RexNode> second) {
    var all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  /**
   * The right side of a marking join. DuckDB crosses a correlated subquery's tables with the outer
   * row's values. Here those become the outer columns again, and conditions on them the join's.
   */
  private final class Subquery {
    private final RelNode outer;
    private final JsonNode join;
    private final List<RelNode> inputs = new ArrayList<>();
    private final List<RexNode> conditions = new ArrayList<>();

    Subquery(RelNode outer, JsonNode join) {
      this.outer = outer;
      this.join = join;
    }

    RelNode join(JoinRelType type) {
      List<RexNode> right = columns(join.path("children").path(1));
      conditions.addAll(conditions(join, Algebra.columns(outer, 0), right));
      RelNode inner =
          inputs.stream()
              .reduce((first, second) -> Algebra.join(first, second, JoinRelType.INNER, List.of()))
              .orElseThrow(() -> new Unplannable("a subquery without a table"));
      int split = Algebra.width(outer);
      var own = new ArrayList<RexNode>();
      var shared = new ArrayList<RexNode>();
      for (RexNode condition : Algebra.conjuncts(Algebra.and(conditions))) {
        if (Algebra.inputs(condition).nextSetBit(0) >= split) {
          own.add(RexUtil.shift(condition, -split));
        } else {
          shared.add(condition);
        }
      }
      return Algebra.join(outer, Algebra.filter(inner, own), type, shared);
    }

    private List<RexNode> columns(JsonNode node) {
      JsonNode children = node.path("children");
      if (!isCorrelated(node)) {
        int offset = Algebra.width(outer) + inputs.stream().mapToInt(Algebra::width).sum();
        RelNode input = reader.read(node);
        inputs.add(input);
        return Algebra.columns(input, offset);
      }
      return switch (PlanReader.kind(node)) {
        case "DELIM_GET" -> {
          if (!PlanReader.kind(join).equals("DELIM_JOIN")) {
            throw new Unplannable("this correlated subquery");
          }
          yield PlanReader.over(outer).readAll(join.path("duplicate_eliminated_columns"));
        }
        case "CROSS_PRODUCT" -> both(columns(children.path(0)), columns(children.path(1)));
        case "PROJECTION" ->
            new PlanExpressions(columns(children.path(0))).readAll(node.path("expressions"));
        case "FILTER" -> {
          List<RexNode> row = columns(children.path(0));
          conditions.addAll(new PlanExpressions(row).readAll(node.path("expressions")));
          yield row;
        }
        case "COMPARISON_JOIN", "ANY_JOIN" -> {
          if (!node.path("join_type").asText().equals("INNER")) {
            throw new Unplannable("this correlated subquery");
          }
          List<RexNode> left = columns(children.path(0));
          List<RexNode> right = columns(children.path(1));
          conditions.addAll(conditions(node, left, right));
          yield both(left, right);
        }
        default -> throw new Unplannable("this correlated subquery");
      };
    }

    private static boolean isCorrelated(JsonNode node) {
      boolean correlated = PlanReader.kind(node).equals("DELIM_GET");
      for (JsonNode child : node.path("children")) {
        correlated |= isCorrelated(child);
      }
      return correlated;
    }
  }
}
