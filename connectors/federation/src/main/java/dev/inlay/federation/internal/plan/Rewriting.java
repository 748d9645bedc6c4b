package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.JoinCommuteRule;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;

/** Calcite's rewrites that always pay: filters go down to their tables, and unused columns go. */
final class Rewriting {
  /** Calcite must not simplify by its own idea of values, or drop an operator as needless. */
  private static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyLimit(false)
                  .withSimplifyValues(false)
                  .withAggregateUnique(true)));

  private static final HepProgram FILTERS =
      program(
          CoreRules.FILTER_INTO_JOIN,
          CoreRules.JOIN_CONDITION_PUSH,
          CoreRules.FILTER_MERGE,
          CoreRules.FILTER_PROJECT_TRANSPOSE,
          CoreRules.FILTER_AGGREGATE_TRANSPOSE,
          CoreRules.FILTER_SET_OP_TRANSPOSE);

  private static final HepProgram PROJECTIONS =
      program(CoreRules.PROJECT_MERGE, CoreRules.SORT_PROJECT_TRANSPOSE);

  private Rewriting() {}

  private static HepProgram program(RelRule<?>... rules) {
    var configured = new ArrayList<RelOptRule>();
    for (RelRule<?> rule : rules) {
      configured.add(rule.config.withRelBuilderFactory(BUILDERS).toRule());
    }
    return HepProgram.builder().addRuleCollection(configured).build();
  }

  static RelNode rewrite(RelNode query) {
    RelNode filtered = pushFilters(query);
    var trimmer = new RelFieldTrimmer(null, BUILDERS.create(query.getCluster(), null));
    return apply(PROJECTIONS, trimmer.trim(filtered));
  }

  static RelNode pushFilters(RelNode query) {
    return withoutRightJoins(addImplied(apply(FILTERS, query)));
  }

  /** A filter can also make one of a full join. */
  private static RelNode withoutRightJoins(RelNode node) {
    List<RelNode> inputs = node.getInputs().stream().map(Rewriting::withoutRightJoins).toList();
    RelNode copy = inputs.isEmpty() ? node : node.copy(node.getTraitSet(), inputs);
    return copy instanceof Join join && join.getJoinType() == JoinRelType.RIGHT
        ? Objects.requireNonNull(
            JoinCommuteRule.swap(join, true, BUILDERS.create(node.getCluster(), null)))
        : copy;
  }

  private static RelNode apply(HepProgram program, RelNode query) {
    var planner =
        new HepPlanner(program, null, true, null, query.getCluster().getPlanner().getCostFactory());
    planner.setRoot(query);
    return planner.findBestExp();
  }

  /** A join's {@code (a AND x) OR (b AND y)} lets one input be filtered by {@code a OR b}. */
  private static RelNode addImplied(RelNode node) {
    var inputs = new ArrayList<RelNode>();
    int offset = 0;
    for (RelNode input : node.getInputs()) {
      List<RexNode> implied =
          node instanceof Join join && join.getJoinType() == JoinRelType.INNER
              ? implied(join.getCondition(), offset, Algebra.width(input))
              : List.of();
      inputs.add(
          addImplied(implied.isEmpty() ? input : apply(FILTERS, Algebra.filter(input, implied))));
      offset += Algebra.width(input);
    }
    return inputs.isEmpty() ? node : node.copy(node.getTraitSet(), inputs);
  }

  private static List<RexNode> implied(RexNode condition, int offset, int width) {
    ImmutableBitSet side = ImmutableBitSet.range(offset, offset + width);
    var implied = new ArrayList<RexNode>();
    for (RexNode conjunct : Algebra.conjuncts(condition)) {
      var cases = new ArrayList<RexNode>();
      for (RexNode disjunct : RelOptUtil.disjunctions(conjunct)) {
        cases.add(
            Algebra.and(
                Algebra.conjuncts(disjunct).stream()
                    .filter(part -> side.contains(Algebra.inputs(part)) && !Algebra.mayFail(part))
                    .toList()));
      }
      if (cases.size() > 1 && cases.stream().noneMatch(RexNode::isAlwaysTrue)) {
        implied.add(RexUtil.shift(RexUtil.composeDisjunction(Algebra.REX, cases), -offset));
      }
    }
    return implied;
  }
}
