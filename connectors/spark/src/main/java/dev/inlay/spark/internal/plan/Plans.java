package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;

import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.datasources.FileSourceStrategy$;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Spark's trees, from Java. */
public final class Plans {
  private Plans() {}

  public static <T> Seq<T> seq(List<T> items) {
    scala.collection.immutable.List<T> result = scala.collection.immutable.List$.MODULE$.empty();
    for (int index = items.size() - 1; index >= 0; index--) {
      result = result.$colon$colon(items.get(index));
    }
    return result;
  }

  static <T extends TreeNode<T>> T bottomUp(T tree, UnaryOperator<T> change) {
    return change.apply(tree.mapChildren(child -> bottomUp(child, change)));
  }

  /** Copies a node with some fields changed. Each Spark release adds to their constructors. */
  static <T extends TreeNode<T>> T with(T node, Map<String, Object> changes) {
    // Scala 2.12 tells the fields' names through the constructor alone.
    List<String> names =
        Stream.of(node.getClass().getConstructors())
            .filter(constructor -> constructor.getParameterCount() == node.productArity())
            .flatMap(constructor -> Stream.of(constructor.getParameters()))
            .map(Parameter::getName)
            .toList();
    Object[] fields = new Object[node.productArity()];
    Arrays.setAll(fields, node::productElement);
    changes.forEach((name, value) -> fields[names.indexOf(name)] = value);
    return node.makeCopy(fields);
  }

  static List<Expression> conjuncts(Expression condition) {
    return list(FileSourceStrategy$.MODULE$.splitConjunctivePredicates(condition));
  }

  /** Such a plan is optimized again, as a join. */
  static boolean isCorrelated(LogicalPlan plan) {
    return plan instanceof Subquery subquery && subquery.correlated();
  }

  static boolean isInlay(Object format) {
    return format instanceof DataSourceRegister source
        && source.shortName().equals(Sessions.SOURCE);
  }

  /** The files that a plan stands for, if it is a relation of ours and no stream. */
  static @Nullable HadoopFsRelation inlayFiles(LogicalPlan plan) {
    return plan instanceof LogicalRelation relation
            && !relation.isStreaming()
            && relation.relation() instanceof HadoopFsRelation files
            && isInlay(files.fileFormat())
        ? files
        : null;
  }

  /** The relation's attribute, if an expression is just a column in the files. */
  static @Nullable Attribute dataColumn(
      Expression expression, LogicalPlan relation, HadoopFsRelation files) {
    for (Attribute column : list(relation.output())) {
      if (expression instanceof Attribute named
          && named.exprId().equals(column.exprId())
          && files.dataSchema().getFieldIndex(column.name()).isDefined()
          && files.partitionSchema().getFieldIndex(column.name()).isEmpty()) {
        return column;
      }
    }
    return null;
  }
}
