package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;

import dev.inlay.parquet.hadoop.InlayConfiguration;
import dev.inlay.spark.internal.InlayKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanExecBase;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import scala.Option;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * An extension that gives each of Iceberg's scans the {@code inlay.*} keys that our own source
 * would see. Iceberg passes on no options. Spark sends a task only the settings that start with
 * {@code spark}, and not even those for {@code rdd} or {@code toLocalIterator}.
 */
public final class IcebergKeys extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final String EXTENSIONS = "spark.sql.extensions";

  /** For the sessions that the application has yet to make. */
  public static void addTo(SparkConf application) {
    String others = application.get(EXTENSIONS, "");
    application.set(
        EXTENSIONS, (others.isBlank() ? "" : others + ",") + IcebergKeys.class.getName());
  }

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectColumnar(LastRule::new);
    extensions.injectCheckRule(session -> IcebergKeys::refuseStreamOptions);
    return BoxedUnit.UNIT;
  }

  private static boolean isIcebergs(Object part) {
    return part.getClass().getName().startsWith("org.apache.iceberg.");
  }

  /** They do not last until the stream's scans are planned. */
  private static BoxedUnit refuseStreamOptions(LogicalPlan plan) {
    if (plan instanceof StreamingRelationV2 stream && isIcebergs(stream.table())) {
      Set<String> keys = InlayKeys.ofOptions(stream.extraOptions()).keySet();
      if (!keys.isEmpty()) {
        throw new IllegalArgumentException(
            "a stream from Iceberg takes none of Inlay's options; set %s for the session"
                .formatted(String.join(" and ", keys)));
      }
    } else if (plan.isStreaming()) {
      list(plan.children()).forEach(IcebergKeys::refuseStreamOptions);
    }
    return BoxedUnit.UNIT;
  }

  /** Earlier rules look for Spark's own node, and at what lies right above it. */
  private static final class LastRule extends ColumnarRule {
    private final SparkSession session;

    LastRule(SparkSession session) {
      this.session = session;
    }

    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
      return new Rule<>() {
        @Override
        public SparkPlan apply(SparkPlan plan) {
          return visit(plan, Option.empty());
        }
      };
    }

    /** A scan that was copied, as for a join by partitions, has lost its own link to its read. */
    private SparkPlan visit(SparkPlan node, Option<LogicalPlan> outerLink) {
      Option<LogicalPlan> link = node.logicalLink().orElse(() -> outerLink);
      return node instanceof DataSourceV2ScanExecBase source && isIcebergs(source.scan())
          ? withKeys(node, options(source.scan(), link))
          : node.mapChildren(child -> visit(child, link));
    }

    private SparkPlan withKeys(SparkPlan scan, Map<String, String> options) {
      Configuration hadoop = session.sessionState().newHadoopConf();
      InlayKeys.complete(hadoop, session, options);
      Map<String, String> keys = new HashMap<>();
      keys.computeIfAbsent(InlayKeys.ICEBERG_ENABLED, hadoop::get);
      // A mistyped value fails here, before any task runs.
      InlayConfiguration.readOptions(key -> keys.computeIfAbsent(key, hadoop::get));
      return keys.isEmpty() ? scan : new InlayKeysExec(keys, scan);
    }

    private static Map<String, String> options(Scan scan, Option<LogicalPlan> link) {
      for (LogicalPlan leaf :
          link.isEmpty() ? List.<LogicalPlan>of() : list(link.get().collectLeaves())) {
        if (leaf instanceof DataSourceV2ScanRelation read && read.scan() == scan) {
          return read.relation().options().asCaseSensitiveMap();
        }
      }
      return Map.of();
    }
  }
}
