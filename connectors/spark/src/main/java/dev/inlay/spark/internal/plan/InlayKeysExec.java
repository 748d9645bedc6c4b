package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.plan.Plans.seq;

import dev.inlay.spark.internal.read.ScanKeys;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Takes {@code inlay.*} keys to the tasks of the scan below it, and changes no row. */
public final class InlayKeysExec extends PlanNode {
  private static final long serialVersionUID = 1;

  private final Map<String, String> keys;
  private final SparkPlan scan;

  public InlayKeysExec(Map<String, String> keys, SparkPlan scan) {
    this.keys = keys;
    this.scan = scan;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return withKeys(scan.execute());
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return withKeys(scan.executeColumnar());
  }

  private <T> RDD<T> withKeys(RDD<T> items) {
    return items.mapPartitions(new ScanKeys<>(keys), true, items.elementClassTag());
  }

  @Override
  public boolean supportsColumnar() {
    return scan.supportsColumnar();
  }

  @Override
  public Seq<Attribute> output() {
    return scan.output().toList();
  }

  @Override
  public Partitioning outputPartitioning() {
    return scan.outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return scan.outputOrdering().toList();
  }

  @Override
  public Seq<SparkPlan> children() {
    return seq(List.of(scan));
  }

  @Override
  SparkPlan withChildren(List<SparkPlan> children) {
    return new InlayKeysExec(keys, children.get(0));
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return List.of(keys, scan).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof InlayKeysExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InlayKeysExec that && keys.equals(that.keys) && scan.equals(that.scan);
  }

  @Override
  public int hashCode() {
    return scan.hashCode();
  }
}
