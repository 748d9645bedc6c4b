package dev.inlay.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import scala.collection.immutable.Seq;

/**
 * Refuses to overwrite a folder with a query that reads it. Spark deletes the folder before the
 * query runs, and its own check sees only reads through the first source API.
 */
final class OverwriteGuard extends Rule<LogicalPlan> {
  private static final OverwriteGuard INSTANCE = new OverwriteGuard();

  private OverwriteGuard() {}

  @SuppressWarnings("unchecked") // Java cannot see that appending keeps a Seq's type.
  static synchronized void install(SparkSession session) {
    Seq<Rule<LogicalPlan>> rules = session.experimental().extraOptimizations();
    if (!rules.contains(INSTANCE)) {
      session
          .experimental()
          .extraOptimizations_$eq((Seq<Rule<LogicalPlan>>) rules.appended(INSTANCE));
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof InsertIntoHadoopFsRelationCommand write
        && write.mode() == SaveMode.Overwrite
        && !write.dynamicPartitionOverwrite()
        && reads(write.query(), write.outputPath())) {
      throw new IllegalArgumentException(
          "cannot overwrite " + write.outputPath() + ", because the same query reads it");
    }
    asJava(plan.children()).forEach(this::apply);
    return plan;
  }

  private static boolean reads(LogicalPlan plan, Path folder) {
    if (plan instanceof DataSourceV2ScanRelation scan
        && scan.relation().table() instanceof InlayTable table) {
      return table.fileIndex().rootPaths().contains(folder);
    }
    return Stream.concat(asJava(plan.children()).stream(), asJava(plan.subqueries()).stream())
        .anyMatch(child -> reads(child, folder));
  }
}
