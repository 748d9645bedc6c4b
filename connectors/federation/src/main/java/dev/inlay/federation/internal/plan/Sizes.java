package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.site.ScanStatistics;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.federation.internal.site.SiteFailure;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Estimates each operator's result, from what the sources say of their tables. */
final class Sizes {
  /** The share of rows that a condition keeps, where nobody can be asked. */
  static final double GUESS = 0.4;

  private static final int ROW_HEADER = 5;

  static final Spread UNKNOWN = new Spread(1, 1, null, 1, false);

  /**
   * A column's values.
   *
   * @param domain how many different ones there are before any filter
   * @param table the scan that they come from unchanged, if any
   * @param tableRows that scan's rows, or those of the operator that makes the values
   * @param brief as for a scan's column
   */
  record Spread(
      double domain, double length, @Nullable SourceScan table, double tableRows, boolean brief) {}

  record Size(double rows, List<Spread> columns) {
    double bytes(ImmutableBitSet moved) {
      double row = moved.isEmpty() ? 2 : 0;
      for (int column : moved) {
        row += columns.get(column).length + 1;
      }
      return rows * row;
    }

    /** With what a protocol adds to each row. */
    double wireBytes(ImmutableBitSet moved) {
      return bytes(moved) + rows * ROW_HEADER;
    }
  }

  /** One equality of a join: the columns on each side that are known to be equal. */
  record JoinKey(List<Spread> left, List<Spread> right) {}

  private final Network network;
  private final Map<RelNode, Size> sizes = new HashMap<>();
  private final Map<List<Object>, Double> shares = new HashMap<>();

  Sizes(Network network) {
    this.network = network;
  }

  Size of(RelNode node) throws SQLException, IOException {
    Size size = sizes.get(node);
    if (size == null) {
      Size exact =
          node instanceof SourceScan scan ? scan(scan) : derive(node, of(node.getInput(0)));
      size = new Size(Math.max(1, exact.rows), exact.columns);
      sizes.put(node, size);
    }
    return size;
  }

  /** Gives an operator the estimate of another form of it, so that their costs compare. */
  void assume(RelNode node, Size size) {
    sizes.put(node, size);
  }

  private Size scan(SourceScan scan) throws SQLException, IOException {
    Site site = network.siteOf(scan);
    ScanStatistics statistics = SiteFailure.naming(site, () -> site.statistics(scan));
    var columns = new ArrayList<Spread>();
    for (int i = 0; i < scan.fields().size(); i++) {
      ScanStatistics.Values values = statistics.columns().get(i);
      boolean brief = scan.fields().get(i).traits().brief();
      columns.add(
          new Spread(
              Math.max(1, values.distinct()),
              values.length(),
              scan,
              Math.max(1, statistics.rows()),
              brief));
    }
    return new Size(statistics.rows(), columns);
  }

  private Size derive(RelNode node, Size input) throws SQLException, IOException {
    if (node instanceof Filter filter) {
      return new Size(input.rows * share(filter), input.columns);
    } else if (node instanceof Project project) {
      return new Size(
          input.rows, project.getProjects().stream().map(each -> spread(each, input)).toList());
    } else if (node instanceof Join join) {
      return join(join, input, of(join.getRight()));
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate, input);
    } else if (node instanceof Sort sort) {
      double limit = sort.fetch == null ? input.rows : RexLiteral.intValue(sort.fetch);
      return new Size(Math.min(input.rows, limit), input.columns);
    }
    double rows = 0;
    for (RelNode part : node.getInputs()) {
      rows += of(part).rows;
    }
    double all = rows;
    return new Size(
        all,
        input.columns.stream().map(c -> new Spread(c.domain, c.length, null, all, false)).toList());
  }

  private double share(Filter filter) throws SQLException, IOException {
    List<RexNode> conjuncts = Algebra.conjuncts(filter.getCondition());
    if (!(filter.getInput() instanceof SourceScan scan)
        || !network.siteOf(scan).dialect().computes(filter.getCondition())) {
      return Math.pow(GUESS, conjuncts.size());
    }
    Site site = network.siteOf(scan);
    Double share = shares.get(List.of(scan, conjuncts));
    if (share == null) {
      try {
        share = SiteFailure.naming(site, () -> site.selectivity(scan, conjuncts));
      } catch (SQLException failure) {
        if (!SiteFailure.isOfValue(failure)) {
          throw failure;
        }
        share = GUESS;
      }
      shares.put(List.of(scan, conjuncts), share);
    }
    return share;
  }

  static Spread spread(RexNode expression, Size input) {
    RexNode value = Algebra.unwidened(expression);
    if (value instanceof RexInputRef column) {
      return input.columns.get(column.getIndex());
    }
    String text = Constant.textOf(value);
    double domain = 1;
    double length = text == null ? 1 : text.length();
    for (int column : Algebra.inputs(value)) {
      domain *= input.columns.get(column).domain;
      length = Math.max(length, input.columns.get(column).length + 2);
    }
    if (DuckType.of(value).is(DuckType.Kind.BOOLEAN)) {
      return new Spread(2, 1, null, input.rows, false);
    }
    return switch (Algebra.name(value)) {
      case "year", "quarter", "month", "day" -> new Spread(10, 4, null, input.rows, false);
      case "date_trunc" -> new Spread(Math.min(domain, 100), 19, null, input.rows, false);
      default -> new Spread(Math.min(domain, input.rows), length, null, input.rows, false);
    };
  }

  private static Size join(Join join, Size left, Size right) {
    var columns = new ArrayList<>(left.columns);
    columns.addAll(right.columns);
    var both = new Size(left.rows * right.rows, columns);
    List<List<RexNode>> equalities = Algebra.equalities(join);
    List<JoinKey> keys =
        equalities.stream()
            .map(
                sides ->
                    new JoinKey(
                        List.of(spread(sides.get(0), both)), List.of(spread(sides.get(1), both))))
            .toList();
    int others = Algebra.conjuncts(join.getCondition()).size() - keys.size();
    double matches = matches(left.rows, right.rows, keys) * Math.pow(GUESS, others);
    return switch (join.getJoinType()) {
      case SEMI -> new Size(Math.min(left.rows, matches), left.columns);
      case ANTI -> new Size(left.rows * GUESS, left.columns);
      case LEFT -> new Size(Math.max(left.rows, matches), columns);
      case FULL -> new Size(Math.max(left.rows + right.rows, matches), columns);
      default -> new Size(matches, columns);
    };
  }

  /** Takes one side's keys to be among the other's, as with a foreign key. */
  static double matches(double left, double right, List<JoinKey> keys) {
    double combinations = 1;
    for (JoinKey key : keys) {
      var all = new ArrayList<>(key.left);
      all.addAll(key.right);
      combinations *= all.stream().mapToDouble(Spread::domain).max().orElse(1);
    }
    if (keys.size() > 1) {
      combinations =
          Math.min(combinations, compositeKeyRows(keys.stream().map(JoinKey::left).toList()));
      combinations =
          Math.min(combinations, compositeKeyRows(keys.stream().map(JoinKey::right).toList()));
    }
    return Math.max(1, left * right / combinations);
  }

  /** The rows of a table that has a column in every key, none of them unique by itself. */
  private static double compositeKeyRows(List<List<Spread>> keys) {
    double least = Double.POSITIVE_INFINITY;
    for (Spread first : keys.get(0)) {
      boolean covers = first.table != null;
      for (List<Spread> key : keys) {
        covers &=
            key.stream()
                .anyMatch(
                    c -> Objects.equals(c.table, first.table) && c.domain < 0.9 * c.tableRows);
      }
      least = covers ? Math.min(least, first.tableRows) : least;
    }
    return least;
  }

  private Size aggregate(Aggregate aggregate, Size input) {
    var columns = new ArrayList<Spread>();
    var perTable = new HashMap<SourceScan, Double>();
    double combinations = 1;
    for (int key : aggregate.getGroupSet()) {
      Spread spread = input.columns.get(key);
      columns.add(spread);
      if (spread.table == null) {
        combinations *= spread.domain;
      } else {
        perTable.merge(spread.table, spread.domain, (a, b) -> Math.min(a * b, spread.tableRows));
      }
    }
    for (double values : perTable.values()) {
      combinations *= values;
    }
    combinations = Math.min(combinations, 1e15);
    // The rows are drawn from a table in which each combination is equally common.
    double table = columns.stream().mapToDouble(Spread::tableRows).reduce(input.rows, Math::max);
    double missed = Math.pow(1 - input.rows / table, table / combinations);
    double groups = Math.max(1, Math.min(input.rows, combinations * (1 - missed)));
    double added = Math.log10(input.rows / groups) + 1;
    for (AggregateCall call : aggregate.getAggCallList()) {
      double length =
          call.getArgList().isEmpty() || call.getAggregation().getName().equals("count")
              ? added
              : input.columns.get(call.getArgList().get(0)).length + added - 1;
      columns.add(new Spread(groups, length, null, groups, false));
    }
    return new Size(groups, columns);
  }
}
