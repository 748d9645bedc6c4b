package dev.inlay.federation.internal.algebra;

import com.google.common.collect.ImmutableList;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * Builds Calcite's operators and expressions. Calcite understands AND, OR, NOT and IS NULL. Every
 * other call is only a name to it, which is DuckDB's.
 */
public final class Algebra {
  static final RelDataTypeFactory TYPES = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
  public static final RexBuilder REX = new RexBuilder(TYPES);

  public static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");
  public static final String CAST = "CAST";

  /** The mean of exact numbers from their sum and count. Its third argument names their type. */
  public static final String MEAN = "MEAN";

  /** The aggregate that adds counts up: a BIGINT, and 0 for no rows. */
  public static final String TOTAL_COUNT = "TOTAL_COUNT";

  private static final Set<String> INFALLIBLE =
      Set.of(
          "AND,OR,NOT,IN,CASE,COALESCE,IS NULL,IS NOT NULL,IS DISTINCT FROM,IS NOT DISTINCT FROM"
              .concat(",prefix,suffix,contains,starts_with,ends_with,~~,!~~,year,quarter,month,day")
              .split(","));

  private Algebra() {}

  static RelDataType nullableBoolean() {
    return TYPES.createTypeWithNullability(TYPES.createSqlType(SqlTypeName.BOOLEAN), true);
  }

  /** Its metadata goes through proxies, since compiling handlers would cost a short run more. */
  static RelOptCluster cluster() {
    var cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), REX);
    var handlers = new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);
    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(handlers));
    return cluster;
  }

  public static RexNode call(String name, DuckType type, List<RexNode> arguments) {
    return REX.makeCall(type.forCalcite(), new Named(name, type), arguments);
  }

  public static RexNode equal(RexNode left, RexNode right) {
    return call("=", Kind.BOOLEAN.type(), List.of(left, right));
  }

  /** The name of a call, or else an empty string. */
  public static String name(RexNode expression) {
    return expression instanceof RexCall call ? call.getOperator().getName() : "";
  }

  public static List<RexNode> arguments(RexNode expression) {
    return expression instanceof RexCall call ? call.getOperands() : List.of();
  }

  /** An exact number without the casts that only widen it. Any other expression stays. */
  public static RexNode unwidened(RexNode expression) {
    if (name(expression).equals(CAST)) {
      RexNode inner = arguments(expression).get(0);
      if (DuckType.of(inner).widensTo(DuckType.of(expression))) {
        return unwidened(inner);
      }
    }
    return expression;
  }

  /** Whether some value could make an expression fail. */
  public static boolean mayFail(RexNode expression) {
    RexNode value = unwidened(expression);
    String name = name(value);
    return !arguments(value).isEmpty()
        && (!(COMPARISONS.contains(name) || INFALLIBLE.contains(name))
            || arguments(value).stream().anyMatch(Algebra::mayFail));
  }

  /** The equalities between a join's inputs, each as its left and its right side. */
  public static List<List<RexNode>> equalities(Join join) {
    int split = width(join.getLeft());
    var equalities = new ArrayList<List<RexNode>>();
    for (RexNode conjunct : conjuncts(join.getCondition())) {
      for (int left = 0; left < 2 && name(conjunct).equals("="); left++) {
        List<RexNode> sides =
            List.of(arguments(conjunct).get(left), arguments(conjunct).get(1 - left));
        ImmutableBitSet first = inputs(sides.get(0));
        if (!first.isEmpty()
            && first.length() <= split
            && inputs(sides.get(1)).nextSetBit(0) >= split) {
          equalities.add(sides);
        }
      }
    }
    return equalities;
  }

  public static RexNode and(List<RexNode> conjuncts) {
    return RexUtil.composeConjunction(REX, conjuncts);
  }

  public static List<RexNode> conjuncts(RexNode condition) {
    return RelOptUtil.conjunctions(condition);
  }

  public static ImmutableBitSet inputs(List<RexNode> expressions) {
    return RelOptUtil.InputFinder.bits(expressions, null);
  }

  public static ImmutableBitSet inputs(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression);
  }

  /** The expression with each column replaced. */
  public static RexNode substitute(RexNode expression, IntFunction<RexNode> columns) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef column) {
            return columns.apply(column.getIndex());
          }
        });
  }

  /** References to all of a node's columns, as they lie from {@code offset} on in a wider row. */
  public static List<RexNode> columns(RelNode node, int offset) {
    var columns = new ArrayList<RexNode>();
    node.getRowType()
        .getFieldList()
        .forEach(field -> columns.add(new RexInputRef(offset + field.getIndex(), field.getType())));
    return columns;
  }

  public static int width(RelNode node) {
    return node.getRowType().getFieldCount();
  }

  public static RelNode project(RelNode input, List<RexNode> expressions) {
    return LogicalProject.create(input, List.of(), expressions, (List<String>) null, Set.of());
  }

  public static RelNode filter(RelNode input, List<RexNode> conjuncts) {
    RexNode condition = and(conjuncts);
    return condition.isAlwaysTrue() ? input : LogicalFilter.create(input, condition);
  }

  public static RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> on) {
    return LogicalJoin.create(left, right, List.of(), and(on), Set.of(), type);
  }

  /** One result of an aggregation. Only {@code count} may lack an argument. */
  public record Measure(
      String function, DuckType type, boolean distinct, @Nullable RexNode argument) {}

  /** Its columns are the keys and then the measures. */
  public static RelNode aggregate(RelNode input, List<RexNode> keys, List<Measure> measures) {
    var prepared = new ArrayList<>(keys);
    var calls = new ArrayList<AggregateCall>();
    for (Measure measure : measures) {
      List<Integer> arguments = List.of();
      if (measure.argument() != null) {
        arguments = List.of(prepared.size());
        prepared.add(measure.argument());
      }
      calls.add(
          AggregateCall.create(
              new NamedAggregate(measure.function(), measure.type()),
              measure.distinct(),
              false,
              false,
              List.of(),
              arguments,
              -1,
              null,
              RelCollations.EMPTY,
              measure.type().forCalcite(),
              null));
    }
    return LogicalAggregate.create(
        prepared.isEmpty() ? input : project(input, prepared),
        ImmutableList.of(),
        ImmutableBitSet.range(keys.size()),
        null,
        calls);
  }

  private static final class Named extends SqlFunction {
    Named(String name, DuckType type) {
      super(
          name,
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(type.forCalcite()),
          null,
          null,
          SqlFunctionCategory.SYSTEM);
    }

    /** Tells Calcite that a filter with a comparison removes an outer join's added rows. */
    @Override
    public Supplier<Strong.Policy> getStrongPolicyInference() {
      return () -> COMPARISONS.contains(getName()) ? Strong.Policy.ANY : Strong.Policy.AS_IS;
    }
  }

  private static final class NamedAggregate extends SqlAggFunction {
    NamedAggregate(String name, DuckType type) {
      super(
          name,
          null,
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(type.forCalcite()),
          null,
          null,
          SqlFunctionCategory.SYSTEM,
          false,
          false,
          Optionality.FORBIDDEN);
    }
  }
}
