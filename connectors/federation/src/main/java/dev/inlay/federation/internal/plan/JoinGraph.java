package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * A tree of inner joins without its order. Expressions count the columns of all leaves in a row,
 * and a set of leaves is a mask of bits.
 */
final class JoinGraph {
  /** Projections are written into the expressions above them only up to this many terms. */
  private static final int LARGEST_PROJECTION = 500;

  final List<RelNode> leaves = new ArrayList<>();

  /** Sets of expressions that must all be equal. Each expression is of one leaf. */
  final List<Set<RexNode>> keys = new ArrayList<>();

  final List<RexNode> otherConditions = new ArrayList<>();
  final List<RexNode> outputs;

  /** The leaf of each column. */
  private final List<Integer> owners = new ArrayList<>();

  JoinGraph(RelNode root) {
    outputs = flatten(root);
  }

  /** Whether a node is an inner join, or a filter or projection of one. */
  static boolean startsAt(RelNode node) {
    return terms(node) <= LARGEST_PROJECTION;
  }

  private static double terms(RelNode node) {
    if (node instanceof Project project) {
      int largest = project.getProjects().stream().mapToInt(RexNode::nodeCount).max().orElse(1);
      return largest * terms(project.getInput());
    } else if (node instanceof Filter filter) {
      return terms(filter.getInput());
    }
    return node instanceof Join join && join.getJoinType() == JoinRelType.INNER
        ? 1
        : Double.POSITIVE_INFINITY;
  }

  private List<RexNode> flatten(RelNode node) {
    if (!startsAt(node)) {
      List<RexNode> columns = Algebra.columns(node, owners.size());
      columns.forEach(column -> owners.add(leaves.size()));
      leaves.add(node);
      return columns;
    }
    var row = new ArrayList<RexNode>();
    node.getInputs().forEach(input -> row.addAll(flatten(input)));
    if (node instanceof Project project) {
      return project.getProjects().stream().map(e -> Algebra.substitute(e, row::get)).toList();
    }
    RexNode condition =
        node instanceof Join join ? join.getCondition() : ((Filter) node).getCondition();
    Algebra.conjuncts(Algebra.substitute(condition, row::get)).forEach(this::add);
    return row;
  }

  private void add(RexNode conjunct) {
    List<RexNode> sides = Algebra.arguments(conjunct);
    if (!Algebra.name(conjunct).equals("=")
        || Long.bitCount(mask(conjunct)) != 2
        || !sides.stream().allMatch(side -> Long.bitCount(mask(side)) == 1)) {
      otherConditions.add(conjunct);
      return;
    }
    var merged = new LinkedHashSet<RexNode>();
    keys.removeIf(key -> sides.stream().anyMatch(key::contains) && merged.addAll(key));
    merged.addAll(sides);
    keys.add(merged);
  }

  /** The leaves that an expression reads. Only the first 64 are told apart. */
  long mask(RexNode expression) {
    long mask = 0;
    for (int column : Algebra.inputs(expression)) {
      mask |= 1L << owners.get(column);
    }
    return mask;
  }

  int leafOf(int column) {
    return owners.get(column);
  }

  int firstColumn(int leaf) {
    return owners.indexOf(leaf);
  }

  /** An expression of one leaf, by that leaf's own columns. */
  RexNode within(int leaf, RexNode expression) {
    return RexUtil.shift(expression, -firstColumn(leaf));
  }
}
