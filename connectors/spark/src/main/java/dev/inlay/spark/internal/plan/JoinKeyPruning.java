package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;
import static dev.inlay.spark.internal.plan.Plans.seq;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.optimizer.BooleanSimplification;
import org.apache.spark.sql.catalyst.optimizer.PruneFilters;
import org.apache.spark.sql.catalyst.optimizer.PushDownPredicates;
import org.apache.spark.sql.catalyst.planning.ExtractEquiJoinKeys;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.dynamicpruning.CleanupDynamicPruningFilters;
import org.apache.spark.sql.execution.dynamicpruning.PartitionPruning$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import scala.Option;
import scala.Product;
import scala.Tuple2;
import scala.collection.Seq;

/**
 * Filters the columns in our files by the keys that a join broadcasts, as Spark does for partition
 * columns. Spark drops the filter if it does not broadcast them after all.
 */
final class JoinKeyPruning extends Rule<LogicalPlan> {
  static final JoinKeyPruning INSTANCE = new JoinKeyPruning();

  private static final PartitionPruning$ SPARK = PartitionPruning$.MODULE$;
  private static final TreeNodeTag<Boolean> DONE = new TreeNodeTag<>("inlay.joinKeys");

  private record Side(LogicalPlan plan, Seq<Expression> keys) {}

  private JoinKeyPruning() {}

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!conf().dynamicPartitionPruningEnabled()
        || !conf().exchangeReuseEnabled()
        || Plans.isCorrelated(plan)
        || !plan.exists(node -> Plans.inlayFiles(node) != null)) {
      return plan;
    }
    return Plans.bottomUp(plan, node -> node instanceof Join join ? prune(join) : node);
  }

  @SuppressWarnings("unchecked") // The tuple's length differs between releases.
  private LogicalPlan prune(Join join) {
    Option<? extends Product> parts = ExtractEquiJoinKeys.unapply(join);
    if (parts.isEmpty() || join.getTagValue(DONE).isDefined()) {
      return join;
    }
    var left = new Side(join.left(), (Seq<Expression>) parts.get().productElement(1));
    var right = new Side(join.right(), (Seq<Expression>) parts.get().productElement(2));
    List<LogicalPlan> sides = new ArrayList<>(list(join.children()));
    if (broadcastsLeft(join)) {
      if (SPARK.canPruneRight(join.joinType())) {
        sides.set(1, narrow(right, left));
      }
    } else if (SPARK.canPruneLeft(join.joinType())) {
      sides.set(0, narrow(left, right));
    }
    LogicalPlan pruned = join.withNewChildren(seq(sides));
    pruned.setTagValue(DONE, true);
    return pruned;
  }

  /** Which side Spark would broadcast, if either: the one with a hint, or else the smaller. */
  private static boolean broadcastsLeft(Join join) {
    boolean hinted = SPARK.hintToBroadcastLeft(join.hint());
    return SPARK.canBuildBroadcastLeft(join.joinType())
        && (hinted != SPARK.hintToBroadcastRight(join.hint())
            ? hinted
            : join.left().stats().sizeInBytes().compare(join.right().stats().sizeInBytes()) < 0);
  }

  private static LogicalPlan narrow(Side scanned, Side broadcast) {
    LogicalPlan filtered = scanned.plan();
    for (int index = 0; index < scanned.keys().size(); index++) {
      Expression key = scanned.keys().apply(index);
      if (isStoredKey(key, scanned.plan()) && isSelective(broadcast.plan())) {
        filtered = new Filter(keyFilter(key, broadcast, index), filtered);
      }
    }
    return filtered == scanned.plan() ? filtered : pushDown(filtered);
  }

  private static boolean isStoredKey(Expression key, LogicalPlan plan) {
    Option<Tuple2<Expression, LogicalPlan>> origin =
        SPARK.findExpressionAndTrackLineageDown(key, plan);
    HadoopFsRelation files = origin.isEmpty() ? null : Plans.inlayFiles(origin.get()._2());
    return files != null
        && files.bucketSpec().isEmpty()
        && Plans.dataColumn(origin.get()._1(), origin.get()._2(), files) != null
        && equalsByValue(key.dataType());
  }

  private static boolean equalsByValue(DataType type) {
    return type instanceof IntegralType
        || type instanceof DecimalType
        || type instanceof DatetimeType
        || type.equals(DataTypes.BooleanType)
        || type.equals(DataTypes.StringType);
  }

  /** A whole table's keys rule out too little to pay for themselves. */
  private static boolean isSelective(LogicalPlan plan) {
    return !plan.isStreaming()
        && plan.exists(
            node ->
                node instanceof LocalRelation
                    || (node instanceof LogicalRDD rows && rows.rdd().isCheckpointed())
                    || (node instanceof Filter filter
                        && SPARK.isLikelySelective(filter.condition())));
  }

  private static Expression keyFilter(Expression key, Side broadcast, int index) {
    boolean onlyIfBroadcast = true;
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                key,
                broadcast.plan(),
                broadcast.keys(),
                ReleasePlanning.keyIndex(index),
                onlyIfBroadcast,
                NamedExpression.newExprId()));
    // Releases differ in how many optional arguments follow.
    Constructor<?> constructor = DynamicPruningSubquery.class.getConstructors()[0];
    while (arguments.size() < constructor.getParameterCount()) {
      arguments.add(Option.empty());
    }
    try {
      return (Expression) constructor.newInstance(arguments.toArray());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot call " + constructor, e);
    }
  }

  /** Spark's own rules know how far a filter may move, and remove one that reaches no scan. */
  private static LogicalPlan pushDown(LogicalPlan plan) {
    LogicalPlan moved = plan;
    for (int round = 0; round < INSTANCE.conf().optimizerMaxIterations(); round++) {
      LogicalPlan before = moved;
      moved = PushDownPredicates.apply(before);
      if (moved.fastEquals(before)) {
        break;
      }
    }
    return PruneFilters.apply(
        BooleanSimplification.apply(CleanupDynamicPruningFilters.apply(moved)));
  }
}
