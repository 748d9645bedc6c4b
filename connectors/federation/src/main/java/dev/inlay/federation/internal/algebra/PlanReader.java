package dev.inlay.federation.internal.algebra;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.federation.internal.algebra.Algebra.Measure;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns the plan that DuckDB has bound and serialized into Calcite's algebra. DuckDB has resolved
 * the names, chosen the types, added the casts and folded the constants, and has moved nothing.
 */
public final class PlanReader {
  /** Common tables that use each other twice would double the plan at each step. */
  private static final int MOST_EXPANSIONS = 50;

  /** For the rowid that DuckDB reads when it needs no column. No use of it passes for its type. */
  private static final RexNode NO_COLUMN = new Constant(Kind.OTHER.type(), null).expression();

  private final RelOptCluster cluster = Algebra.cluster();
  private final Map<List<String>, SourceTable> tables = new HashMap<>();
  private final Map<Integer, JsonNode> commonTables = new HashMap<>();

  private int expansions;

  public PlanReader(List<SourceTable> tables) {
    tables.forEach(table -> this.tables.put(table.path(), table));
  }

  /**
   * Reads an operator and all below it.
   *
   * @throws Unplannable if that has a part which is not known here
   */
  public RelNode read(JsonNode node) {
    JsonNode children = node.path("children");
    return switch (kind(node)) {
      case "GET" -> scan(node);
      case "PROJECTION" -> {
        RelNode input = read(children.path(0));
        yield Algebra.project(input, over(input).readAll(node.path("expressions")));
      }
      case "FILTER" -> new PlanJoins(this).filter(node);
      case "CROSS_PRODUCT", "COMPARISON_JOIN", "ANY_JOIN" -> new PlanJoins(this).join(node);
      case "AGGREGATE_AND_GROUP_BY" -> aggregate(node, read(children.path(0)));
      case "DISTINCT" -> distinct(node, read(children.path(0)));
      case "ORDER_BY" -> sort(node, read(children.path(0)));
      case "LIMIT" -> limit(node, read(children.path(0)));
      case "UNION" -> union(node);
      case "MATERIALIZED_CTE" -> {
        commonTables.put(node.path("table_index").asInt(), children.path(0));
        yield read(children.path(1));
      }
      case "CTE_REF" -> commonTable(commonTables.get(node.path("cte_index").asInt()));
      default -> throw unknown(node);
    };
  }

  /** The operator's name in DuckDB. */
  public static String kind(JsonNode node) {
    return node.path("type").asText().replaceFirst("^LOGICAL_", "");
  }

  static Unplannable unknown(JsonNode node) {
    String name = (node.path("join_type").asText("") + " " + kind(node)).strip();
    return new Unplannable("the operator " + name.toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  static PlanExpressions over(RelNode input) {
    return new PlanExpressions(Algebra.columns(input, 0));
  }

  /** A condition on a node's rows, or null if it has an unknown part or names other columns. */
  public static @Nullable RexNode condition(JsonNode expression, RelNode input) {
    try {
      return over(input).read(expression);
    } catch (Unplannable unknown) {
      return null;
    }
  }

  /** The source's table that an operator scans, if it scans one. */
  public @Nullable SourceTable tableOf(JsonNode node) {
    var path = new ArrayList<String>();
    node.at("/function_data/qualified_name/path").forEach(part -> path.add(part.asText()));
    return kind(node).equals("GET") && !path.isEmpty()
        ? tables.get(path.subList(1, path.size()))
        : null;
  }

  private RelNode scan(JsonNode node) {
    SourceTable table = tableOf(node);
    if (table == null) {
      throw new Unplannable("a table function");
    }
    var fields = new ArrayList<Field>();
    var columns = new ArrayList<RexNode>();
    for (JsonNode column : node.path("column_indexes")) {
      if (column.path("index").canConvertToInt()) {
        fields.add(field(node, table, column.path("index").asInt()));
        columns.add(
            new RexInputRef(fields.size() - 1, fields.get(fields.size() - 1).type().forCalcite()));
      } else {
        columns.add(NO_COLUMN);
      }
    }
    if (fields.isEmpty()) {
      RelNode any = scan(table, List.of(field(node, table, 0)));
      return Algebra.project(any, columns.isEmpty() ? List.of(NO_COLUMN) : columns);
    }
    RelNode scan = scan(table, fields);
    return columns.size() == fields.size() ? scan : Algebra.project(scan, columns);
  }

  private static Field field(JsonNode scan, SourceTable table, int index) {
    Field field = table.fields().get(index);
    DuckType type = PlanValues.type(scan.path("returned_types").path(index));
    return new Field(field.name(), type, field.reading(), field.traits());
  }

  public SourceScan scan(SourceTable table, List<Field> fields) {
    return new SourceScan(cluster, table, fields);
  }

  /** Each use computes it again, so it must not be free to choose its rows. */
  private RelNode commonTable(@Nullable JsonNode definition) {
    if (definition == null
        || definition.findValues("limit_val").stream().anyMatch(JsonNode::isObject)) {
      throw new Unplannable("a common table with a limit");
    } else if (++expansions > MOST_EXPANSIONS) {
      throw new Unplannable("so many uses of common tables");
    }
    return read(definition);
  }

  /** The mean of exact numbers becomes a sum and a count, which any source can compute. */
  private static RelNode aggregate(JsonNode node, RelNode input) {
    PlanExpressions expressions = over(input);
    List<RexNode> keys = expressions.readAll(node.path("groups"));
    JsonNode sets = node.path("grouping_sets");
    if (sets.size() > 1
        || !node.path("grouping_functions").isEmpty()
        || (sets.size() == 1 && sets.path(0).size() != keys.size())) {
      throw new Unplannable("grouping sets");
    }
    var measures = new ArrayList<Measure>();
    var results = new ArrayList<RexNode>();
    keys.forEach(key -> results.add(new RexInputRef(results.size(), key.getType())));
    for (JsonNode each : node.path("expressions")) {
      Measure measure = expressions.measure(each);
      RexNode argument = measure.argument();
      int position = keys.size() + measures.size();
      if (measure.function().equals("avg") && argument != null && DuckType.of(argument).isExact()) {
        DuckType type = DuckType.of(argument);
        DuckType total =
            type.isInteger()
                ? Kind.HUGEINT.type()
                : DuckType.decimal(DuckType.MOST_DIGITS, type.scale());
        measures.add(new Measure("sum", total, measure.distinct(), argument));
        measures.add(new Measure("count", Kind.BIGINT.type(), measure.distinct(), argument));
        List<RexNode> parts =
            List.of(
                new RexInputRef(position, total.forCalcite()),
                new RexInputRef(position + 1, Kind.BIGINT.type().forCalcite()),
                new Constant(Kind.VARCHAR.type(), type.toString()).expression());
        boolean plain = keys.isEmpty() && !measure.distinct() && !each.hasNonNull("filter");
        // DuckDB's optimizer makes a plain mean a division of doubles, which rounds differently.
        results.add(
            plain
                ? Algebra.call("/", measure.type(), parts.subList(0, 2))
                : Algebra.call(Algebra.MEAN, measure.type(), parts));
      } else {
        measures.add(measure);
        results.add(new RexInputRef(position, measure.type().forCalcite()));
      }
    }
    return Algebra.project(Algebra.aggregate(input, keys, measures), results);
  }

  private static RelNode distinct(JsonNode node, RelNode input) {
    List<RexNode> columns = Algebra.columns(input, 0);
    if (!node.path("distinct_type").asText().equals("DISTINCT")
        || !over(input).readAll(node.path("distinct_targets")).containsAll(columns)) {
      throw new Unplannable("DISTINCT on some of the columns");
    }
    return Algebra.aggregate(input, columns, List.of());
  }

  private static RelNode sort(JsonNode node, RelNode input) {
    var keys = new ArrayList<RelFieldCollation>();
    for (JsonNode order : node.path("orders")) {
      if (!(over(input).read(order.path("expression")) instanceof RexInputRef column)) {
        throw new Unplannable("this order");
      }
      if (keys.stream().noneMatch(key -> key.getFieldIndex() == column.getIndex())) {
        boolean descending = order.path("type").asText().startsWith("DESC");
        boolean nullsFirst = order.path("null_order").asText().endsWith("FIRST");
        keys.add(
            new RelFieldCollation(
                column.getIndex(),
                descending ? Direction.DESCENDING : Direction.ASCENDING,
                nullsFirst ? NullDirection.FIRST : NullDirection.LAST));
      }
    }
    return LogicalSort.create(input, RelCollations.of(keys), null, null);
  }

  private static RelNode limit(JsonNode node, RelNode input) {
    RexNode offset = count(node.path("offset_val"));
    RexNode fetch = count(node.path("limit_val"));
    return input instanceof Sort sort && sort.fetch == null && sort.offset == null
        ? LogicalSort.create(sort.getInput(), sort.getCollation(), offset, fetch)
        : LogicalSort.create(input, RelCollations.EMPTY, offset, fetch);
  }

  private static @Nullable RexNode count(JsonNode limit) {
    JsonNode rows = limit.path("constant_integer");
    String kind = limit.path("type").asText();
    if (kind.equals("UNSET")) {
      return null;
    } else if (!kind.equals("CONSTANT_VALUE") || !rows.canConvertToInt()) {
      throw new Unplannable("this limit");
    }
    return Algebra.REX.makeExactLiteral(BigDecimal.valueOf(rows.asInt()));
  }

  private RelNode union(JsonNode node) {
    var inputs = new ArrayList<RelNode>();
    node.path("children").forEach(child -> inputs.add(read(child)));
    if (!node.path("setop_all").asBoolean()) {
      throw unknown(node);
    }
    return LogicalUnion.create(inputs, true);
  }
}
