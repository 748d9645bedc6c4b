package dev.inlay.spark.internal.plan;

import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.jspecify.annotations.Nullable;

/** Where Spark 4's planner differs from Spark 3.5's. */
final class ReleasePlanning {
  private ReleasePlanning() {}

  /** Null for a session that plans on another machine. */
  static @Nullable SparkSessionExtensions extensions(SparkSession session) {
    return session instanceof org.apache.spark.sql.classic.SparkSession local
        ? local.extensions()
        : null;
  }

  /** What would run to fill a cache. */
  static List<LogicalPlan> sources(InMemoryRelation cached) {
    return List.of(cached.cacheBuilder().logicalPlan());
  }

  /** How a pruning subquery names one of its join's keys. */
  static Object keyIndex(int index) {
    return Plans.seq(List.of(index));
  }
}
