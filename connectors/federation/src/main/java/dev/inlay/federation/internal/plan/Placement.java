package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.Unplannable;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.federation.internal.sql.Dialect;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The second step: gives each operator a site. An operator runs where an input of it lies. If it
 * cannot be computed exactly there, or the other input cannot be sent there, it runs in Inlay.
 */
final class Placement {
  /**
   * An operator at a site.
   *
   * @param columns those of its columns that are used above it
   * @param cost the bytes that move below it
   */
  record Placed(
      RelNode node, Site site, ImmutableBitSet columns, List<Placed> inputs, double cost) {}

  private record Question(RelNode node, ImmutableBitSet columns) {}

  private final Network network;
  private final Sizes sizes;
  private final Set<RelNode> partials = new HashSet<>();
  private final Map<Question, List<Placed>> answers = new HashMap<>();

  Placement(Network network, Sizes sizes) {
    this.network = network;
    this.sizes = sizes;
  }

  /** Marks an aggregate that the query does not ask for, so that it has to earn its work. */
  void chargeFor(RelNode partial) {
    partials.add(partial);
  }

  /** The cheapest way to compute some columns of a node, for each site where it can end. */
  List<Placed> options(RelNode node, ImmutableBitSet columns) throws SQLException, IOException {
    List<Placed> known = answers.get(new Question(node, columns));
    if (known == null) {
      known =
          node instanceof SourceScan scan
              ? List.of(new Placed(node, network.siteOf(scan), columns, List.of(), 0))
              : above(node, columns);
      answers.put(new Question(node, columns), known);
    }
    return known;
  }

  private List<Placed> above(RelNode node, ImmutableBitSet columns)
      throws SQLException, IOException {
    var choices = new ArrayList<List<Placed>>();
    for (int i = 0; i < node.getInputs().size(); i++) {
      choices.add(options(node.getInput(i), needed(node, i, columns)));
    }
    var best = new ArrayList<Placed>();
    for (List<Placed> inputs : combinations(node, choices)) {
      var sites = new ArrayList<Site>();
      for (Site site : inputs.stream().map(Placed::site).distinct().toList()) {
        if (inputs.stream().allMatch(input -> reaches(input, site)) && runs(node, columns, site)) {
          sites.add(site);
        }
      }
      // A join without a key can be far larger than its inputs.
      if (sites.isEmpty() || (node instanceof Join join && Algebra.equalities(join).isEmpty())) {
        sites.add(network.lake());
      }
      for (Site site : sites) {
        double cost =
            partials.contains(node) ? sizes.of(node.getInput(0)).rows() * network.rowCost(site) : 0;
        for (Placed input : inputs) {
          cost += cost(input, site);
        }
        best.add(new Placed(node, site, columns, inputs, cost));
      }
    }
    return cheapestPerSite(best);
  }

  /** A union may have many inputs, so for each site it takes the best of each. */
  private List<List<Placed>> combinations(RelNode node, List<List<Placed>> choices)
      throws SQLException, IOException {
    var all = new ArrayList<List<Placed>>();
    if (node instanceof Union) {
      for (Site site : network.sites()) {
        var inputs = new ArrayList<Placed>();
        for (List<Placed> options : choices) {
          inputs.add(cheapestFor(site, options));
        }
        all.add(inputs);
      }
    } else if (choices.size() == 2) {
      choices
          .get(0)
          .forEach(left -> choices.get(1).forEach(right -> all.add(List.of(left, right))));
    } else {
      choices.get(0).forEach(input -> all.add(List.of(input)));
    }
    return all;
  }

  static List<Placed> cheapestPerSite(List<Placed> options) {
    var best = new LinkedHashMap<Site, Placed>();
    options.forEach(next -> best.merge(next.site, next, (a, b) -> b.cost < a.cost ? b : a));
    return List.copyOf(best.values());
  }

  Placed cheapestFor(Site site, List<Placed> options) throws SQLException, IOException {
    Placed best = options.get(0);
    for (Placed option : options) {
      best = cost(option, site) < cost(best, site) ? option : best;
    }
    return best;
  }

  private double cost(Placed input, Site site) throws SQLException, IOException {
    return input.cost
        + network.cost(input.site, site, sizes.of(input.node).wireBytes(input.columns));
  }

  private static boolean reaches(Placed input, Site site) {
    return input.site.equals(site)
        || (site.receives()
            && input.columns.asList().stream()
                .allMatch(column -> Network.takes(site, DuckType.of(input.node, column))));
  }

  /** The columns of one input that an operator needs, to give some of its own. */
  static ImmutableBitSet needed(RelNode node, int input, ImmutableBitSet columns) {
    if (node instanceof Filter filter) {
      return columns.union(Algebra.inputs(filter.getCondition()));
    } else if (node instanceof Project project) {
      return Algebra.inputs(columns.asList().stream().map(project.getProjects()::get).toList());
    } else if (node instanceof Join join) {
      int start = input == 0 ? 0 : Algebra.width(join.getLeft());
      return columns
          .union(Algebra.inputs(join.getCondition()))
          .intersect(ImmutableBitSet.range(start, start + Algebra.width(node.getInput(input))))
          .shift(-start);
    } else if (node instanceof Aggregate aggregate) {
      ImmutableBitSet.Builder used = aggregate.getGroupSet().rebuild();
      aggregate.getAggCallList().forEach(call -> used.addAll(call.getArgList()));
      return used.build();
    } else if (node instanceof Sort sort) {
      return columns.union(ImmutableBitSet.of(sort.getCollation().getKeys()));
    } else if (node instanceof Union) {
      return columns;
    }
    throw new Unplannable("the operator " + node.getRelTypeName());
  }

  private boolean runs(RelNode node, ImmutableBitSet columns, Site site)
      throws SQLException, IOException {
    Dialect dialect = site.dialect();
    if (site.equals(network.lake())) {
      return true;
    } else if (!network.delegates() && !(node instanceof Filter)) {
      return false;
    } else if (node instanceof Filter filter) {
      return dialect.computes(filter.getCondition());
    } else if (node instanceof Project project) {
      return columns.asList().stream().map(project.getProjects()::get).allMatch(dialect::computes);
    } else if (node instanceof Join join) {
      List<DuckType> keys =
          Algebra.equalities(join).stream().map(sides -> DuckType.of(sides.get(0))).toList();
      return dialect.computes(join.getCondition()) && dialect.joins(join.getJoinType(), keys);
    } else if (node instanceof Aggregate aggregate) {
      return aggregates(aggregate, dialect);
    } else if (node instanceof Sort sort) {
      // Rows keep no order on their way, so a server sorts only to choose some.
      boolean runs = sort.fetch != null;
      for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
        runs &= isKey(sort.getInput(), key.getFieldIndex(), dialect);
      }
      return runs;
    }
    return columns.asList().stream()
        .allMatch(column -> dialect.columnType(DuckType.of(node, column)) != null);
  }

  private boolean aggregates(Aggregate aggregate, Dialect dialect)
      throws SQLException, IOException {
    RelNode input = aggregate.getInput();
    boolean runs = true;
    for (int key : aggregate.getGroupSet()) {
      runs &= isKey(input, key, dialect);
    }
    for (AggregateCall call : aggregate.getAggCallList()) {
      for (int argument : call.getArgList()) {
        String function = call.getAggregation().getName();
        runs &= !call.isDistinct() || isKey(input, argument, dialect);
        runs &=
            dialect.aggregate(function, call.isDistinct(), DuckType.of(input, argument), "c")
                != null;
      }
    }
    return runs;
  }

  private boolean isKey(RelNode input, int column, Dialect dialect)
      throws SQLException, IOException {
    return dialect.isKey(DuckType.of(input, column), sizes.of(input).columns().get(column).brief());
  }
}
