package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.plan.Placement.Placed;
import dev.inlay.federation.internal.plan.Sizes.JoinKey;
import dev.inlay.federation.internal.plan.Sizes.Size;
import dev.inlay.federation.internal.plan.Sizes.Spread;
import dev.inlay.federation.internal.site.Site;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Orders inner joins by dynamic programming over the sets of their inputs. A set has a best tree
 * for each site where it may end, so that the tables of one source meet before they travel.
 */
final class JoinOrder {
  /** With more inputs the search would take too long, and the query's own order stays. */
  static final int MOST_LEAVES = 12;

  /** A leaf, or else the join of two trees. */
  private record Tree(
      long mask, Site site, double cost, @Nullable RelNode leaf, List<Tree> inputs) {}

  /**
   * The join of a set of leaves.
   *
   * @param takers the sites to which it can be sent
   */
  private record Subset(double rows, double bytes, List<Site> takers, Map<Site, Tree> best) {}

  /** An expression of a key, with its leaf as a mask. */
  private record Member(RexNode expression, long mask, Spread spread) {}

  private final JoinGraph graph;
  private final Network network;
  private final DelegationPlanner planner;
  private final ImmutableBitSet output;
  private final List<List<Member>> keys = new ArrayList<>();
  private final List<Long> conditionMasks;
  private final List<Spread> spreads = new ArrayList<>();
  private final List<DuckType> types = new ArrayList<>();
  private final Map<Long, Subset> subsets = new HashMap<>();

  JoinOrder(JoinGraph graph, ImmutableBitSet columns, Network network, DelegationPlanner planner) {
    this.graph = graph;
    this.network = network;
    this.planner = planner;
    this.output = Algebra.inputs(columns.asList().stream().map(graph.outputs::get).toList());
    // A condition without columns goes to the first leaf.
    this.conditionMasks =
        graph.otherConditions.stream().map(c -> Math.max(1, graph.mask(c))).toList();
  }

  /** The best tree for each site, with the columns of the tree that the graph was made from. */
  List<RelNode> trees() throws SQLException, IOException {
    addLeaves();
    long all = (1L << graph.leaves.size()) - 1;
    search(all, false);
    if (!subsets.containsKey(all)) {
      search(all, true);
    }
    var trees = new ArrayList<RelNode>();
    for (Tree tree : subset(all).best.values()) {
      var order = new ArrayList<Integer>();
      RelNode joined = build(tree, order);
      trees.add(Algebra.project(joined, graph.outputs.stream().map(e -> at(order, e)).toList()));
    }
    return trees;
  }

  private void addLeaves() throws SQLException, IOException {
    var options = new ArrayList<List<Placed>>();
    for (Set<RexNode> key : graph.keys) {
      keys.add(key.stream().map(e -> new Member(e, graph.mask(e), Sizes.UNKNOWN)).toList());
    }
    for (int i = 0; i < graph.leaves.size(); i++) {
      int leaf = i;
      List<RexNode> own = ownConditions(leaf).stream().map(c -> graph.within(leaf, c)).toList();
      RelNode filtered = Algebra.filter(graph.leaves.get(leaf), own);
      options.add(planner.options(filtered, needed(1L << leaf).shift(-graph.firstColumn(leaf))));
      spreads.addAll(planner.sizes().of(options.get(leaf).get(0).node()).columns());
      Algebra.columns(filtered, 0).forEach(column -> types.add(DuckType.of(column)));
    }
    var everything = new Size(Double.POSITIVE_INFINITY, spreads);
    keys.replaceAll(
        key ->
            key.stream()
                .map(m -> new Member(m.expression, m.mask, Sizes.spread(m.expression, everything)))
                .toList());
    for (int leaf = 0; leaf < options.size(); leaf++) {
      long mask = 1L << leaf;
      Subset subset = add(mask, planner.sizes().of(options.get(leaf).get(0).node()).rows());
      for (Placed option : options.get(leaf)) {
        subset.best.put(
            option.site(), new Tree(mask, option.site(), option.cost(), option.node(), List.of()));
      }
    }
  }

  /** The conditions on one leaf alone, with those that equate two of its columns. */
  private List<RexNode> ownConditions(int leaf) {
    List<RexNode> own = conditionsMet(1L << leaf, 0, 0);
    for (List<Member> key : keys) {
      List<Member> members = within(key, 1L << leaf);
      for (int i = 1; i < members.size(); i++) {
        own.add(Algebra.equal(members.get(0).expression, members.get(i).expression));
      }
    }
    return own;
  }

  /** The other conditions that a set can test, and neither of its parts. */
  private List<RexNode> conditionsMet(long mask, long left, long right) {
    var met = new ArrayList<RexNode>();
    for (int i = 0; i < conditionMasks.size(); i++) {
      long read = conditionMasks.get(i);
      if ((read & ~mask) == 0 && (read & ~left) != 0 && (read & ~right) != 0) {
        met.add(graph.otherConditions.get(i));
      }
    }
    return met;
  }

  private static List<Member> within(List<Member> key, long mask) {
    var members = new ArrayList<Member>();
    for (Member member : key) {
      if ((member.mask & mask) != 0) {
        members.add(member);
      }
    }
    return members;
  }

  /** The columns of a set that something outside it reads. */
  private ImmutableBitSet needed(long mask) {
    ImmutableBitSet.Builder read = output.rebuild();
    for (int i = 0; i < conditionMasks.size(); i++) {
      if ((conditionMasks.get(i) & ~mask) != 0) {
        read.addAll(Algebra.inputs(graph.otherConditions.get(i)));
      }
    }
    for (List<Member> key : keys) {
      List<Member> inside = within(key, mask);
      if (!inside.isEmpty() && inside.size() < key.size()) {
        read.addAll(Algebra.inputs(inside.get(0).expression));
      }
    }
    return ImmutableBitSet.of(
        read.build().asList().stream().filter(c -> (mask >> graph.leafOf(c) & 1) != 0).toList());
  }

  private Subset add(long mask, double rows) {
    ImmutableBitSet columns = needed(mask);
    List<Site> takers =
        network.sites().stream()
            .filter(Site::receives)
            .filter(
                site -> columns.asList().stream().allMatch(c -> Network.takes(site, types.get(c))))
            .toList();
    var subset =
        new Subset(rows, new Size(rows, spreads).wireBytes(columns), takers, new LinkedHashMap<>());
    subsets.put(mask, subset);
    return subset;
  }

  private Subset subset(long mask) {
    return Objects.requireNonNull(subsets.get(mask));
  }

  private void search(long all, boolean withoutKeys) {
    for (long mask = 3; mask <= all; mask++) {
      for (long left = (mask - 1) & mask; left > (mask ^ left); left = (left - 1) & mask) {
        if (subsets.containsKey(left) && subsets.containsKey(mask ^ left)) {
          consider(left, mask ^ left, withoutKeys);
        }
      }
    }
  }

  private void consider(long leftMask, long rightMask, boolean withoutKeys) {
    var crossing = new ArrayList<JoinKey>();
    var keyTypes = new ArrayList<DuckType>();
    for (List<Member> key : keys) {
      List<Member> left = within(key, leftMask);
      List<Member> right = within(key, rightMask);
      if (!left.isEmpty() && !right.isEmpty()) {
        crossing.add(
            new JoinKey(
                left.stream().map(Member::spread).toList(),
                right.stream().map(Member::spread).toList()));
        keyTypes.add(DuckType.of(left.get(0).expression));
      }
    }
    if (crossing.isEmpty() && !withoutKeys) {
      return;
    }
    long mask = leftMask | rightMask;
    Subset left = subset(leftMask);
    Subset right = subset(rightMask);
    double matches = Sizes.matches(left.rows, right.rows, crossing);
    Subset joined = subsets.get(mask);
    if (joined == null) {
      int others = conditionsMet(mask, leftMask, rightMask).size();
      joined = add(mask, Math.max(1, matches * Math.pow(Sizes.GUESS, others)));
    }
    for (Tree first : left.best.values()) {
      for (Tree second : right.best.values()) {
        var sites = new ArrayList<Site>();
        if (takes(first.site, second, right, keyTypes)) {
          sites.add(first.site);
        }
        if (takes(second.site, first, left, keyTypes)) {
          sites.add(second.site);
        }
        if (sites.isEmpty() || crossing.isEmpty()) {
          sites.add(network.lake());
        }
        for (Site site : sites) {
          double cost =
              first.cost
                  + second.cost
                  + network.cost(first.site, site, left.bytes)
                  + network.cost(second.site, site, right.bytes)
                  + matches * network.rowCost(site);
          var tree = new Tree(mask, site, cost, null, List.of(first, second));
          joined.best.merge(site, tree, (old, next) -> next.cost < old.cost ? next : old);
        }
      }
    }
  }

  private boolean takes(Site site, Tree other, Subset rows, List<DuckType> keyTypes) {
    return network.delegates()
        && (other.site.equals(site) || rows.takers.contains(site))
        && site.dialect().joins(JoinRelType.INNER, keyTypes);
  }

  /** Adds to {@code order} the graph's column for each of the result's. */
  private RelNode build(Tree tree, List<Integer> order) {
    if (tree.leaf != null) {
      int first = graph.firstColumn(Long.numberOfTrailingZeros(tree.mask));
      order.addAll(ImmutableBitSet.range(first, first + Algebra.width(tree.leaf)).asList());
      return tree.leaf;
    }
    Tree left = tree.inputs.get(0);
    Tree right = tree.inputs.get(1);
    var rightOrder = new ArrayList<Integer>();
    RelNode leftNode = build(left, order);
    RelNode rightNode = build(right, rightOrder);
    order.addAll(rightOrder);
    var equalities = new ArrayList<RexNode>();
    for (List<Member> key : keys) {
      List<Member> first = within(key, left.mask);
      List<Member> second = within(key, right.mask);
      if (!first.isEmpty() && !second.isEmpty()) {
        equalities.add(at(order, Algebra.equal(first.get(0).expression, second.get(0).expression)));
      }
    }
    List<RexNode> others =
        conditionsMet(tree.mask, left.mask, right.mask).stream().map(c -> at(order, c)).toList();
    // A server may do a join and leave the rest to another, but must not send on a cross product.
    RelNode joined =
        equalities.isEmpty()
            ? Algebra.join(leftNode, rightNode, JoinRelType.INNER, others)
            : planner.filter(
                Algebra.join(leftNode, rightNode, JoinRelType.INNER, equalities), others);
    planner
        .sizes()
        .assume(
            joined, new Size(subset(tree.mask).rows, order.stream().map(spreads::get).toList()));
    return joined;
  }

  private RexNode at(List<Integer> order, RexNode expression) {
    return Algebra.substitute(
        expression,
        column -> new RexInputRef(order.indexOf(column), types.get(column).forCalcite()));
  }
}
