package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;
import static dev.inlay.spark.internal.plan.Plans.seq;

import dev.inlay.spark.internal.read.FileAggregate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Answers MIN, MAX and COUNT from one row for each file, where only partition columns filter and
 * group. The relation's columns become {@link FileAggregate}s, which the query then combines.
 */
final class AggregatePushdown extends Rule<LogicalPlan> {
  static final AggregatePushdown INSTANCE = new AggregatePushdown();

  private AggregatePushdown() {}

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!conf().parquetAggregatePushDown() || Plans.isCorrelated(plan)) {
      return plan;
    }
    return Plans.bottomUp(plan, node -> node instanceof Aggregate total ? push(total) : node);
  }

  private static LogicalPlan push(Aggregate total) {
    LogicalPlan rows = total.child();
    if (rows instanceof Project project
        && project.projectList().forall(column -> column instanceof Attribute)) {
      rows = project.child();
    }
    LogicalPlan relation = rows instanceof Filter filter ? filter.child() : rows;
    HadoopFsRelation files = Plans.inlayFiles(relation);
    if (files == null || FileAggregate.areColumnsOf(files.dataSchema()) || !total.deterministic()) {
      return total;
    }
    var rewrite = new Rewrite(relation, files);
    List<Expression> results = new ArrayList<>();
    for (NamedExpression result : list(total.aggregateExpressions())) {
      results.add(Plans.bottomUp((Expression) result, rewrite::combine));
    }
    if (!rewrite.complete || rewrite.columns.isEmpty()) {
      return total;
    }
    LogicalPlan perFile = rewrite.perFile();
    if (rows instanceof Filter filter) {
      perFile = new Filter(filter.condition(), perFile);
    }
    LogicalPlan pushed =
        Plans.with(total, Map.of("aggregateExpressions", seq(results), "child", perFile));
    // What still names a column in the files, such as a filter or a group, needs their rows.
    return pushed.exists(node -> node.missingInput().nonEmpty()) ? total : pushed;
  }

  private static final class Rewrite {
    private final LogicalPlan relation;
    private final HadoopFsRelation files;
    private final Map<StructField, Attribute> columns = new LinkedHashMap<>();
    private boolean complete = true;

    Rewrite(LogicalPlan relation, HadoopFsRelation files) {
      this.relation = relation;
      this.files = files;
    }

    Expression combine(Expression expression) {
      if (!(expression instanceof AggregateExpression call)) {
        return expression;
      }
      Expression combined = call.isDistinct() || call.filter().isDefined() ? null : combine(call);
      complete &= combined != null;
      return combined == null ? call : combined;
    }

    private @Nullable Expression combine(AggregateExpression call) {
      if (call.aggregateFunction() instanceof Min min) {
        Attribute least = column(FileAggregate.MIN, min.child());
        return least == null ? call : new Min(least).toAggregateExpression();
      } else if (call.aggregateFunction() instanceof Max max) {
        Attribute greatest = column(FileAggregate.MAX, max.child());
        return greatest == null ? call : new Max(greatest).toAggregateExpression();
      } else if (call.aggregateFunction() instanceof Count count && count.children().size() == 1) {
        Expression counted = count.children().head();
        Attribute each =
            counted instanceof Literal literal && literal.value() != null
                ? column(FileAggregate.rowCount())
                : column(FileAggregate.COUNT, counted);
        return each == null
            ? null
            : new Coalesce(
                seq(
                    List.of(
                        new Sum(each).toAggregateExpression(),
                        new Literal(0L, DataTypes.LongType))));
      }
      return null;
    }

    private @Nullable Attribute column(FileAggregate function, Expression argument) {
      Attribute stored = Plans.dataColumn(argument, relation, files);
      return stored == null || !FileAggregate.supports(stored.dataType())
          ? null
          : column(function.of(files.dataSchema().apply(stored.name())));
    }

    private Attribute column(StructField field) {
      return columns.computeIfAbsent(field, DataTypeUtils::toAttribute);
    }

    LogicalPlan perFile() {
      List<Attribute> output = new ArrayList<>(columns.values());
      list(relation.output()).stream()
          .filter(column -> files.partitionSchema().getFieldIndex(column.name()).isDefined())
          .forEach(output::add);
      var aggregates =
          new HadoopFsRelation(
              files.location(),
              files.partitionSchema(),
              DataTypes.createStructType(List.copyOf(columns.keySet())),
              Option.empty(),
              files.fileFormat(),
              files.options(),
              files.sparkSession());
      return Plans.with(relation, Map.of("relation", aggregates, "output", seq(output)));
    }
  }
}
