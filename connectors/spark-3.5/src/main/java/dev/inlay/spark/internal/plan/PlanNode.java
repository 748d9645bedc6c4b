package dev.inlay.spark.internal.plan;

import dev.inlay.spark.internal.FromScala;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.IndexedSeq;

/** A physical node. Each Scala has its own type for a node's new children. */
abstract class PlanNode extends SparkPlan {
  private static final long serialVersionUID = 1;

  abstract SparkPlan withChildren(List<SparkPlan> children);

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return withChildren(FromScala.list(children));
  }
}
