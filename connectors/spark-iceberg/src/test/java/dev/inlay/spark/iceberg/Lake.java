package dev.inlay.spark.iceberg;

import com.codahale.metrics.Counter;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** One Spark with Iceberg and the plugin, for all tests. */
public final class Lake {
  static final String PLUGIN = "dev.inlay.spark.InlayPlugin";

  private Lake() {}

  /** The plugin's metrics. */
  public record Counts(
      long bytes, long sandboxPages, long standardPages, long fallbacks, long leftToIceberg)
      implements Serializable {
    public Counts minus(Counts before) {
      return new Counts(
          bytes - before.bytes,
          sandboxPages - before.sandboxPages,
          standardPages - before.standardPages,
          fallbacks - before.fallbacks,
          leftToIceberg - before.leftToIceberg);
    }
  }

  static SparkSession root() {
    String cluster = System.getProperty("spark.master");
    return SparkSession.builder()
        .master(cluster == null ? "local[2]" : cluster)
        // Sessions that share a class loader share their generated code too, which saves time.
        .config("spark.sql.artifact.isolation.enabled", cluster != null)
        .config("spark.plugins", PLUGIN)
        .config(
            "spark.sql.extensions",
            "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", "1")
        .config("spark.sql.adaptive.enabled", "false")
        .config("spark.sql.session.timeZone", "America/Los_Angeles")
        .config("spark.sql.warehouse.dir", "target/warehouse")
        .getOrCreate();
  }

  /** There is one executor. */
  public static Counts counts() {
    var spark = JavaSparkContext.fromSparkContext(root().sparkContext());
    return spark.isLocal()
        ? countsHere()
        : spark.parallelize(List.of(0), 1).map(unused -> countsHere()).first();
  }

  private static Counts countsHere() {
    Map<String, Counter> counters =
        SparkEnv.get()
            .metricsSystem()
            .getSourcesByName("plugin." + PLUGIN)
            .head()
            .metricRegistry()
            .getCounters();
    return new Counts(
        counters.get("inlayBytesRead").getCount(),
        counters.get("inlaySandboxPages").getCount(),
        counters.get("inlayStandardPages").getCount(),
        counters.get("inlayFallbacks").getCount(),
        counters.get("inlaySplitsLeftToIceberg").getCount());
  }
}
