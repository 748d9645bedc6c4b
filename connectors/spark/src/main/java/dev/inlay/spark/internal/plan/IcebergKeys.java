package dev.inlay.spark.internal.plan;

import static dev.inlay.spark.internal.FromScala.list;

import dev.inlay.parquet.hadoop.InlayConfiguration;
import dev.inlay.spark.internal.InlayKeys;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanExecBase;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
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
          return Plans.bottomUp(plan, node -> isIcebergScan(node) ? withKeys(node) : node);
        }
      };
    }

    private static boolean isIcebergScan(SparkPlan node) {
      return node instanceof DataSourceV2ScanExecBase source
          && source.scan().getClass().getName().startsWith("org.apache.iceberg.");
    }

    private SparkPlan withKeys(SparkPlan scan) {
      Map<String, String> options = options(scan);
      Configuration hadoop = session.sessionState().newHadoopConf();
      InlayKeys.complete(hadoop, session, options);
      Map<String, String> keys = new HashMap<>();
      // A mistyped value fails here, before any task runs.
      InlayConfiguration.readOptions(key -> keys.computeIfAbsent(key, hadoop::get));
      return keys.isEmpty() ? scan : new InlayKeysExec(keys, scan);
    }

    private static Map<String, String> options(SparkPlan scan) {
      for (LogicalPlan link : list(scan.logicalLink().toList())) {
        if (link.collectLeaves().head() instanceof DataSourceV2ScanRelation read) {
          return read.relation().options().asCaseSensitiveMap();
        }
      }
      return Map.of();
    }
  }
}
