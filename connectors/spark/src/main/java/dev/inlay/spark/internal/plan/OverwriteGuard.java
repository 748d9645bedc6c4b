package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;
import static dev.inlay.spark.internal.plan.Plans.seq;

import dev.inlay.spark.internal.write.InlayWriterFactory;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.errors.QueryCompilationErrors;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.Platform;
import scala.Option;

/**
 * Refuses a write that would delete files before its own query reads them, if either side is ours.
 * Spark's check covers only INSERT, and misses subqueries and folders within folders. It also looks
 * at a write's options only after deleting.
 */
final class OverwriteGuard extends Rule<LogicalPlan> {
  private final SparkSession session;

  OverwriteGuard(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof InsertIntoHadoopFsRelationCommand write
        && write.mode() == SaveMode.Overwrite
        && !write.dynamicPartitionOverwrite()) {
      check(write);
    }
    list(plan.children()).forEach(this::apply);
    return plan;
  }

  private void check(InsertIntoHadoopFsRelationCommand write) {
    boolean byInlay = Plans.isInlay(write.fileFormat());
    if (byInlay) {
      InlayWriterFactory.check(session, write.options());
      checkTypes(write);
    }
    if (new Deletion(replaced(write), byInlay).harms(write.query())) {
      Platform.throwException(
          QueryCompilationErrors.cannotOverwritePathBeingReadFromError(
              write.outputPath().toString()));
    }
  }

  /** Spark 3.5 would find these out only after deleting. */
  private static void checkTypes(InsertIntoHadoopFsRelationCommand write) {
    List<String> inFolders = list(write.partitionColumns()).stream().map(Attribute::name).toList();
    for (Attribute column : list(write.outputColumns())) {
      if (!inFolders.contains(column.name())
          && !write.fileFormat().supportDataType(column.dataType())) {
        Platform.throwException(
            QueryCompilationErrors.dataTypeUnsupportedByDataSourceError(
                write.fileFormat().toString(),
                DataTypes.createStructField(column.name(), column.dataType(), true)));
      }
    }
  }

  private static Path replaced(InsertIntoHadoopFsRelationCommand write) {
    Path folder = write.outputPath();
    for (Attribute column : list(write.partitionColumns())) {
      Option<String> value = write.staticPartitions().get(column.name());
      if (value.isDefined()) {
        folder =
            new Path(
                folder, ExternalCatalogUtils.getPartitionPathString(column.name(), value.get()));
      }
    }
    return folder;
  }

  private record Deletion(Path folder, boolean byInlay) {
    boolean harms(LogicalPlan query) {
      if (query instanceof InMemoryRelation cached) {
        return !cached.cacheBuilder().isCachedColumnBuffersLoaded()
            && ReleasePlanning.sources(cached).stream().anyMatch(this::harms);
      } else if (query instanceof LogicalRelation relation) {
        return harms(relation, List.of());
      }
      Stream<LogicalPlan> subqueries = list(query.subqueries()).stream();
      if (query instanceof Filter filter && filter.child() instanceof LogicalRelation relation) {
        return harms(relation, Plans.conjuncts(filter.condition()))
            || subqueries.anyMatch(this::harms);
      }
      return Stream.concat(list(query.children()).stream(), subqueries).anyMatch(this::harms);
    }

    private boolean harms(LogicalRelation relation, List<Expression> filters) {
      if (!(relation.relation() instanceof HadoopFsRelation files)
          || !(byInlay || Plans.isInlay(files.fileFormat()))
          || list(files.location().rootPaths()).stream()
              .noneMatch(root -> isWithin(root, folder) || isWithin(folder, root))) {
        return false;
      }
      List<Expression> known =
          filters.stream()
              .filter(filter -> filter.deterministic() && !SubqueryExpression.hasSubquery(filter))
              .toList();
      var onPartitions =
          DataSourceUtils.getPartitionFiltersAndDataFilters(
                  files.partitionSchema(),
                  DataSourceStrategy$.MODULE$.normalizeExprs(
                      seq(known), seq(List.copyOf(list(relation.output())))))
              ._1();
      return list(files.location().listFiles(onPartitions, seq(List.of()))).stream()
          .flatMap(partition -> list(partition.files()).stream())
          .anyMatch(file -> isWithin(file.getPath(), folder));
    }

    private static boolean isWithin(Path path, Path folder) {
      return path.equals(folder) || (!path.isRoot() && isWithin(path.getParent(), folder));
    }
  }
}
