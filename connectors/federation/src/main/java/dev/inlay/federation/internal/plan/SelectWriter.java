package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.plan.Placement.Placed;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.federation.internal.sql.Dialect;
import dev.inlay.federation.internal.sql.Fragment;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Writes the operators of one task as a SELECT. */
final class SelectWriter {
  /** A longer expression gets a name before it is used, so that nesting does not multiply it. */
  private static final int LONGEST_INLINED = 300;

  /** Arranges for another site's rows to arrive, and returns the name that they will have. */
  @FunctionalInterface
  interface Arrivals {
    String of(Placed elsewhere) throws SQLException, IOException;
  }

  /**
   * A SELECT that is still being put together.
   *
   * @param joined whether {@code from} is a join
   * @param columns by their positions in the operator's row; unused ones may be missing
   * @param tail any GROUP BY, ORDER BY or LIMIT, after which nothing can be added
   */
  private record Select(
      String from,
      boolean joined,
      List<String> where,
      SortedMap<Integer, Fragment> columns,
      String tail) {
    Fragment column(int index) {
      return Objects.requireNonNull(columns.get(index));
    }

    Select with(SortedMap<Integer, Fragment> others, String end) {
      return new Select(from, joined, where, others, end);
    }

    String text(List<String> items) {
      String conditions = where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where);
      return "SELECT " + String.join(", ", items) + " FROM " + from + conditions + tail;
    }
  }

  private final Site site;
  private final Dialect dialect;
  private final Arrivals arrivals;
  private int aliases;

  SelectWriter(Site site, Arrivals arrivals) {
    this.site = site;
    this.dialect = site.dialect();
    this.arrivals = arrivals;
  }

  /** The used columns as c0, c1 and so on, perhaps with one more that is always 1. */
  String numbered(Placed top, boolean padded) throws SQLException, IOException {
    Select select = write(top);
    List<String> items = items(select, top.columns());
    if (padded && !top.columns().isEmpty()) {
      items.add("1 AS c" + items.size());
    }
    return select.text(items);
  }

  String named(Placed top, List<String> names) throws SQLException, IOException {
    Select select = write(top);
    // ORDER BY names its columns in full, so these names cannot capture them.
    var items = new ArrayList<String>();
    for (int i = 0; i < names.size(); i++) {
      items.add(select.column(i).sql() + " AS " + dialect.name(names.get(i)));
    }
    return select.text(items);
  }

  private static List<String> items(Select select, ImmutableBitSet columns) {
    var items = new ArrayList<String>();
    columns.forEach(column -> items.add(select.column(column).sql() + " AS c" + items.size()));
    if (items.isEmpty()) {
      items.add("1 AS c0");
    }
    return items;
  }

  private Select write(Placed placed) throws SQLException, IOException {
    RelNode node = placed.node();
    if (!placed.site().equals(site)) {
      return table(arrivals.of(placed), placed.columns());
    } else if (node instanceof SourceScan scan) {
      String alias = "t" + ++aliases;
      var columns = new TreeMap<Integer, Fragment>();
      dialect.columns(scan, alias).forEach(column -> columns.put(columns.size(), column));
      return new Select(scan.table().relation() + " " + alias, false, List.of(), columns, "");
    } else if (node instanceof Filter filter) {
      Select input = open(placed.inputs().get(0));
      var where = new ArrayList<>(input.where);
      where.add(dialect.condition(filter.getCondition(), input::column));
      return new Select(input.from, input.joined, where, input.columns, "");
    } else if (node instanceof Project project) {
      return project(project, placed);
    } else if (node instanceof Join join) {
      return join(join, placed.inputs().get(0), placed.inputs().get(1));
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate, placed.inputs().get(0));
    } else if (node instanceof Sort sort) {
      return sort(sort, placed.inputs().get(0));
    }
    var parts = new StringJoiner(") UNION ALL (", "((", "))");
    for (Placed input : placed.inputs()) {
      Select part = write(input);
      parts.add(part.text(items(part, placed.columns())));
    }
    return table(parts.toString(), placed.columns());
  }

  /** A table or subquery that has these columns as c0, c1 and so on. */
  private Select table(String relation, ImmutableBitSet positions) {
    String alias = "t" + ++aliases;
    var columns = new TreeMap<Integer, Fragment>();
    positions.forEach(at -> columns.put(at, Fragment.column(alias + ".c" + columns.size())));
    return new Select(relation + " " + alias, false, List.of(), columns, "");
  }

  private Select nest(Select select, ImmutableBitSet columns, String clause) {
    return table("(" + select.text(items(select, columns)) + clause + ")", columns);
  }

  /** Also passes on the stored columns, so that a join can still use their indexes. */
  private Select nestWithStored(Select select, ImmutableBitSet columns) {
    List<String> items = items(select, columns);
    List<Integer> stored =
        columns.asList().stream().filter(at -> select.column(at).stored() != null).toList();
    stored.forEach(
        at -> items.add(select.column(at).stored() + " AS c" + columns.indexOf(at) + "s"));
    Select nested = table("(" + select.text(items) + ")", columns);
    for (int at : stored) {
      String sql = nested.column(at).sql();
      nested.columns.put(at, new Fragment(sql, true, false, sql + "s"));
    }
    return nested;
  }

  /** An input to which clauses can be added. */
  private Select open(Placed input) throws SQLException, IOException {
    Select select = write(input);
    boolean fits =
        select.tail.isEmpty()
            && input.columns().asList().stream()
                .allMatch(column -> select.column(column).sql().length() <= LONGEST_INLINED);
    return fits ? select : nest(select, input.columns(), "");
  }

  /** An open input whose keys are columns: GROUP BY and ORDER BY read a number as a position. */
  private Select withKeys(Placed input, Iterable<Integer> keys) throws SQLException, IOException {
    Select select = open(input);
    for (int key : keys) {
      if (!select.column(key).plain()) {
        return nest(select, input.columns(), "");
      }
    }
    return select;
  }

  private Select project(Project project, Placed placed) throws SQLException, IOException {
    boolean chooses =
        placed.columns().asList().stream()
            .allMatch(column -> project.getProjects().get(column) instanceof RexInputRef);
    Select input = chooses ? write(placed.inputs().get(0)) : open(placed.inputs().get(0));
    var columns = new TreeMap<Integer, Fragment>();
    for (int column : placed.columns()) {
      RexNode expression = project.getProjects().get(column);
      columns.put(
          column,
          expression instanceof RexInputRef same
              ? input.column(same.getIndex())
              : Fragment.computed(
                  Objects.requireNonNull(dialect.expression(expression, input::column))));
    }
    return input.with(columns, input.tail);
  }

  private Select join(Join join, Placed leftInput, Placed rightInput)
      throws SQLException, IOException {
    JoinRelType type = join.getJoinType();
    int split = Algebra.width(join.getLeft());
    Select left = open(leftInput);
    Select right = open(rightInput);
    if (type == JoinRelType.FULL) {
      left = nest(left, leftInput.columns(), "");
    }
    if (!dialect.indexingClause().isEmpty() && !hasIndex(join, left, right, split)) {
      right = nest(right, rightInput.columns(), dialect.indexingClause());
    } else if (type == JoinRelType.LEFT || type == JoinRelType.FULL) {
      right = nestWithStored(right, rightInput.columns());
    }
    var columns = new TreeMap<>(left.columns);
    right.columns.forEach((position, column) -> columns.put(split + position, column));
    String condition =
        dialect.condition(join.getCondition(), at -> Objects.requireNonNull(columns.get(at)));
    var where = new ArrayList<>(left.where);
    if (!type.projectsRight()) {
      var inner = new ArrayList<>(right.where);
      inner.add(condition + dialect.existsGuard());
      String matches = new Select(right.from, right.joined, inner, columns, "").text(List.of("1"));
      where.add((type == JoinRelType.ANTI ? "NOT EXISTS (" : "EXISTS (") + matches + ")");
      return new Select(left.from, left.joined, where, left.columns, "");
    }
    where.addAll(right.where);
    String from =
        "%s %s %s ON %s"
            .formatted(
                left.from,
                type == JoinRelType.INNER ? "JOIN" : type + " JOIN",
                right.joined ? "(" + right.from + ")" : right.from,
                condition);
    return new Select(from, true, where, columns, "");
  }

  /** Whether an index leads from the rows of one input to their matches. */
  private static boolean hasIndex(Join join, Select left, Select right, int split) {
    for (List<RexNode> sides : Algebra.equalities(join)) {
      if ((Algebra.unwidened(sides.get(1)) instanceof RexInputRef inner
              && right.column(inner.getIndex() - split).indexed())
          || (join.getJoinType() == JoinRelType.INNER
              && Algebra.unwidened(sides.get(0)) instanceof RexInputRef outer
              && left.column(outer.getIndex()).indexed())) {
        return true;
      }
    }
    return false;
  }

  private Select aggregate(Aggregate aggregate, Placed placed) throws SQLException, IOException {
    Select input = withKeys(placed, aggregate.getGroupSet());
    var columns = new TreeMap<Integer, Fragment>();
    var keys = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue("");
    for (int key : aggregate.getGroupSet()) {
      keys.add(input.column(key).sql());
      columns.put(columns.size(), input.column(key));
    }
    for (AggregateCall call : aggregate.getAggCallList()) {
      String sql = "count(*)";
      for (int argument : call.getArgList()) {
        sql =
            dialect.aggregate(
                call.getAggregation().getName(),
                call.isDistinct(),
                DuckType.of(aggregate.getInput(), argument),
                input.column(argument).sql());
      }
      columns.put(columns.size(), Fragment.computed(Objects.requireNonNull(sql)));
    }
    if (columns.isEmpty()) {
      columns.put(0, Fragment.computed("count(*)"));
    }
    // It is nested with all its columns, for it would not aggregate without them.
    return nest(input.with(columns, keys.toString()), ImmutableBitSet.range(columns.size()), "");
  }

  private Select sort(Sort sort, Placed placed) throws SQLException, IOException {
    Select input = withKeys(placed, sort.getCollation().getKeys());
    var keys = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      int column = key.getFieldIndex();
      keys.add(dialect.sortKey(DuckType.of(sort, column), input.column(column).sql(), key));
    }
    String limit = sort.fetch == null ? "" : " LIMIT " + RexLiteral.intValue(sort.fetch);
    String offset = sort.offset == null ? "" : " OFFSET " + RexLiteral.intValue(sort.offset);
    return input.with(input.columns, keys + limit + offset);
  }
}
