package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;

import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;

/** Where Spark 3.5's planner differs from Spark 4's. */
final class ReleasePlanning {
  private ReleasePlanning() {}

  static SparkSessionExtensions extensions(SparkSession session) {
    return session.extensions();
  }

  /** What would run to fill a cache. Only its physical plan is kept, which links to the logical. */
  static List<LogicalPlan> sources(InMemoryRelation cached) {
    return links(cached.cachedPlan());
  }

  private static List<LogicalPlan> links(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return links(adaptive.inputPlan());
    }
    return plan.logicalLink().isDefined()
        ? List.of(plan.logicalLink().get())
        : list(plan.children()).stream().flatMap(child -> links(child).stream()).toList();
  }

  /** How a pruning subquery names one of its join's keys. */
  static Object keyIndex(int index) {
    return index;
  }
}
