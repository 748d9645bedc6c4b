package dev.inlay.spark.internal.plan;

import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.IndexedSeq;

/** What Scala's compiler would mix into a node without children. */
abstract class LeafPlan extends SparkPlan implements LeafExecNode {
  private static final long serialVersionUID = 1;

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return this;
  }
}
