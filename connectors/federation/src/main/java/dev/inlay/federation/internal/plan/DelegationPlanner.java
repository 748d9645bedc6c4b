package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.plan.Placement.Placed;
import dev.inlay.federation.internal.site.RunNames;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Plans one query in three steps: it optimizes, places the operators, and fuses them into tasks.
 * Join orders and partial aggregates are judged by the bytes that their best placement moves.
 */
public final class DelegationPlanner {
  private final Network network;
  private final RunNames names;
  private final Sizes sizes;
  private final Placement placement;

  public DelegationPlanner(Network network, RunNames names) {
    this.network = network;
    this.names = names;
    this.sizes = new Sizes(network);
    this.placement = new Placement(network, sizes);
  }

  Sizes sizes() {
    return sizes;
  }

  /**
   * The last task of a query, which runs in Inlay.
   *
   * @param columns the names of the result's columns
   */
  public Job plan(RelNode query, List<String> columns) throws SQLException, IOException {
    RelNode rewritten = withOrderRestored(Rewriting.rewrite(query), true);
    List<Placed> options = options(rewritten, ImmutableBitSet.range(columns.size()));
    return new Fusion(network, sizes, names)
        .answer(placement.cheapestFor(network.lake(), options), columns);
  }

  /** The moves of the filtered and projected tables, for a query that DuckDB runs as written. */
  public List<Job.Input> pulls(List<RelNode> tables) throws SQLException, IOException {
    var fusion = new Fusion(network, sizes, names);
    var pulls = new ArrayList<Job.Input>();
    for (RelNode table : tables) {
      Placed placed = placement.options(table, ImmutableBitSet.range(Algebra.width(table))).get(0);
      pulls.add(fusion.move(placed, network.lake(), false));
    }
    return pulls;
  }

  /**
   * The first rows of an order may be chosen on a server. Where their order matters, as it does to
   * the answer and to a limit, they are sorted again in Inlay.
   */
  private static RelNode withOrderRestored(RelNode node, boolean matters) {
    boolean sorts = node instanceof Sort sort && !sort.getCollation().getKeys().isEmpty();
    boolean passes = node instanceof Project || node instanceof Filter || node instanceof Union;
    boolean mattersBelow = node instanceof Sort ? !sorts : matters && passes;
    List<RelNode> inputs =
        node.getInputs().stream().map(input -> withOrderRestored(input, mattersBelow)).toList();
    RelNode copy = inputs.isEmpty() ? node : node.copy(node.getTraitSet(), inputs);
    return matters && sorts && copy instanceof Sort sort && sort.fetch != null
        ? LogicalSort.create(sort, sort.getCollation(), null, null)
        : copy;
  }

  /** The best form of a node for each site where it can end. */
  List<Placed> options(RelNode node, ImmutableBitSet columns) throws SQLException, IOException {
    var options = new ArrayList<Placed>();
    for (RelNode form : forms(node, columns)) {
      options.addAll(placement.options(form, columns));
    }
    return Placement.cheapestPerSite(options);
  }

  private List<RelNode> forms(RelNode node, ImmutableBitSet columns)
      throws SQLException, IOException {
    if (node instanceof SourceScan) {
      return List.of(node);
    } else if (JoinGraph.startsAt(node)) {
      var graph = new JoinGraph(node);
      if (graph.leaves.size() <= JoinOrder.MOST_LEAVES) {
        return new JoinOrder(graph, columns, network, this).trees();
      }
    }
    var choices = new ArrayList<List<RelNode>>();
    for (int i = 0; i < node.getInputs().size(); i++) {
      ImmutableBitSet needed = Placement.needed(node, i, columns);
      choices.add(options(node.getInput(i), needed).stream().map(Placed::node).distinct().toList());
    }
    var forms = new ArrayList<RelNode>();
    for (List<RelNode> inputs : combinations(choices)) {
      forms.add(
          node instanceof Filter filter
              ? filter(inputs.get(0), Algebra.conjuncts(filter.getCondition()))
              : node.copy(node.getTraitSet(), inputs));
    }
    return node instanceof Aggregate ? withPartialAggregates(forms) : forms;
  }

  /** All pairs of two inputs' forms. More inputs are a union's, and change in step. */
  private static List<List<RelNode>> combinations(List<List<RelNode>> choices) {
    var all = new ArrayList<List<RelNode>>();
    if (choices.size() == 2) {
      choices
          .get(0)
          .forEach(left -> choices.get(1).forEach(right -> all.add(List.of(left, right))));
      return all;
    }
    for (int i = 0; i < choices.stream().mapToInt(List::size).max().orElse(0); i++) {
      int turn = i;
      all.add(choices.stream().map(forms -> forms.get(turn % forms.size())).toList());
    }
    return all;
  }

  private List<RelNode> withPartialAggregates(List<RelNode> aggregates)
      throws SQLException, IOException {
    var forms = new ArrayList<>(aggregates);
    for (RelNode aggregate : aggregates) {
      for (RelNode early : new PartialAggregates(placement, (Aggregate) aggregate).variants()) {
        sizes.assume(early, sizes.of(aggregate));
        forms.add(early);
      }
    }
    return forms;
  }

  /** Filters in layers, so that a server tests what it can and leaves only the rest. */
  RelNode filter(RelNode input, List<RexNode> conjuncts) {
    var layers = new TreeMap<Long, List<RexNode>>(Comparator.reverseOrder());
    for (RexNode conjunct : conjuncts) {
      long able =
          network.sites().stream()
              .filter(
                  site -> !(input instanceof SourceScan scan) || network.siteOf(scan).equals(site))
              .filter(site -> site.dialect().computes(conjunct))
              .count();
      layers.computeIfAbsent(able, key -> new ArrayList<>()).add(conjunct);
    }
    RelNode filtered = input;
    for (List<RexNode> layer : layers.values()) {
      filtered = Algebra.filter(filtered, layer);
    }
    return filtered;
  }
}
