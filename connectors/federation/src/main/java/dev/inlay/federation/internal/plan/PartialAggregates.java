package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Algebra.Measure;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Aggregates early. An input of a join that holds all that is measured can be grouped by its other
 * used columns first; the join then repeats each partial result as it would have the rows.
 */
final class PartialAggregates {
  private final Placement placement;
  private final Aggregate aggregate;

  PartialAggregates(Placement placement, Aggregate aggregate) {
    this.placement = placement;
    this.aggregate = aggregate;
  }

  /** The same result with a partial aggregate, once for each place where one can go. */
  List<RelNode> variants() {
    List<RexNode> row = Algebra.columns(aggregate.getInput(), 0);
    var measures = new ArrayList<Measure>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      String function = call.getAggregation().getName();
      DuckType type = DuckType.of(call.getType());
      boolean splits =
          switch (function) {
            case "count", "sum" -> type.isExact() && !call.isDistinct();
            case "min", "max", "bool_and", "bool_or" -> groupsExactly(type);
            default -> false;
          };
      if (!splits) {
        return List.of();
      }
      RexNode argument = call.getArgList().isEmpty() ? null : row.get(call.getArgList().get(0));
      measures.add(new Measure(function, type, false, argument));
    }
    return below(aggregate.getInput(), aggregate.getGroupSet(), measures).stream()
        .map(input -> finish(input, measures))
        .toList();
  }

  /** Whether equal values of a type cannot be told apart. */
  private static boolean groupsExactly(DuckType type) {
    return type.isPortable() && !type.isFloating();
  }

  /**
   * Variants of a node with a partial aggregate somewhere below it. Each has the node's columns, of
   * which only the kept ones have their values, and then one for each measure.
   */
  private List<RelNode> below(RelNode node, ImmutableBitSet kept, List<Measure> measures) {
    var variants = new ArrayList<RelNode>();
    if (node instanceof Project project) {
      List<Measure> inner =
          rewritten(measures, a -> Algebra.substitute(a, project.getProjects()::get));
      for (RelNode input : below(project.getInput(), Placement.needed(node, 0, kept), inner)) {
        var columns = new ArrayList<>(project.getProjects());
        columns.addAll(partials(input, measures));
        variants.add(Algebra.project(input, columns));
      }
    } else if (node instanceof Filter filter) {
      for (RelNode input : below(filter.getInput(), Placement.needed(node, 0, kept), measures)) {
        variants.add(Algebra.filter(input, List.of(filter.getCondition())));
      }
    } else if (node instanceof Join join && join.getJoinType() != JoinRelType.FULL) {
      variants.addAll(intoSide(join, 0, kept, measures));
      if (join.getJoinType() == JoinRelType.INNER) {
        variants.addAll(intoSide(join, 1, kept, measures));
      }
    } else if (node instanceof Union union && canGroup(node, kept)) {
      List<RelNode> parts = union.getInputs().stream().map(i -> group(i, kept, measures)).toList();
      variants.add(union.copy(union.getTraitSet(), parts, true));
    }
    return variants;
  }

  private List<RelNode> intoSide(
      Join join, int side, ImmutableBitSet kept, List<Measure> measures) {
    RelNode input = join.getInput(side);
    int start = side == 0 ? 0 : Algebra.width(join.getLeft());
    ImmutableBitSet own = ImmutableBitSet.range(start, start + Algebra.width(input));
    for (Measure measure : measures) {
      if (measure.argument() != null && !own.contains(Algebra.inputs(measure.argument()))) {
        return List.of();
      }
    }
    List<Measure> inner = rewritten(measures, argument -> RexUtil.shift(argument, -start));
    ImmutableBitSet keys = Placement.needed(join, side, kept);
    var inputs = new ArrayList<>(below(input, keys, inner));
    if (canGroup(input, keys)) {
      inputs.add(group(input, keys, inner));
    }
    var variants = new ArrayList<RelNode>();
    int split = Algebra.width(join.getLeft());
    for (RelNode grouped : inputs) {
      if (side == 1) {
        variants.add(
            Algebra.join(
                join.getLeft(), grouped, join.getJoinType(), List.of(join.getCondition())));
        continue;
      }
      RexNode condition = RexUtil.shift(join.getCondition(), split, measures.size());
      RelNode joined =
          Algebra.join(grouped, join.getRight(), join.getJoinType(), List.of(condition));
      List<RexNode> columns = Algebra.columns(joined, 0);
      List<RexNode> partials = columns.subList(split, split + measures.size());
      List<RexNode> moved = List.copyOf(partials);
      partials.clear();
      columns.addAll(moved);
      variants.add(Algebra.project(joined, columns));
    }
    return variants;
  }

  /** Without a key, no rows become one, which only a total of all rows takes no notice of. */
  private boolean canGroup(RelNode node, ImmutableBitSet keys) {
    return keys.isEmpty()
        ? aggregate.getGroupSet().isEmpty() && !aggregate.getAggCallList().isEmpty()
        : keys.asList().stream().allMatch(key -> groupsExactly(DuckType.of(node, key)));
  }

  private RelNode group(RelNode input, ImmutableBitSet keys, List<Measure> measures) {
    List<RexNode> row = Algebra.columns(input, 0);

    RelNode grouped =
        Algebra.aggregate(input, keys.asList().stream().map(row::get).toList(), measures);
    placement.chargeFor(grouped);
    List<RexNode> results = Algebra.columns(grouped, 0);
    var columns = new ArrayList<RexNode>();
    for (int i = 0; i < row.size(); i++) {
      columns.add(
          keys.get(i)
              ? results.get(keys.indexOf(i))
              : new Constant(DuckType.of(row.get(i)), null).expression());
    }
    columns.addAll(partials(grouped, measures));
    return Algebra.project(grouped, columns);
  }

  private RelNode finish(RelNode input, List<Measure> measures) {
    List<RexNode> row = Algebra.columns(input, 0);
    List<RexNode> partials = partials(input, measures);
    var totals = new ArrayList<Measure>();
    for (Measure measure : measures) {
      boolean counts = measure.function().equals("count");
      totals.add(
          new Measure(
              counts ? Algebra.TOTAL_COUNT : measure.function(),
              measure.type(),
              false,
              partials.get(totals.size())));
    }
    return Algebra.aggregate(
        input, aggregate.getGroupSet().asList().stream().map(row::get).toList(), totals);
  }

  private static List<RexNode> partials(RelNode node, List<Measure> measures) {
    int width = Algebra.width(node);
    return Algebra.columns(node, 0).subList(width - measures.size(), width);
  }

  private static List<Measure> rewritten(List<Measure> measures, UnaryOperator<RexNode> change) {
    return measures.stream()
        .map(
            m ->
                m.argument() == null
                    ? m
                    : new Measure(m.function(), m.type(), false, change.apply(m.argument())))
        .toList();
  }
}
