package dev.inlay.spark;

import dev.inlay.spark.internal.iceberg.IcebergHook;
import dev.inlay.spark.internal.plan.IcebergKeys;
import java.util.Collections;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Named in {@code spark.plugins}, this makes Iceberg's Spark source read through Inlay on every
 * executor, and write dual files for the tables that ask for them. Where it cannot attach, it logs
 * one warning and Iceberg works as it does without it.
 */
public final class InlayPlugin implements SparkPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(InlayPlugin.class);

  /** The driver's word to the executors that it has warned already. */
  private static final String WARNED = "warned";

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext spark, PluginContext context) {
        try {
          SparkVersion.require();
          IcebergKeys.addTo(spark.conf());
          new IcebergHook(context.conf()).check();
          return Collections.emptyMap();
        } catch (ReflectiveOperationException | UnsupportedOperationException | LinkageError e) {
          warn(e);
          return Collections.singletonMap(WARNED, "true");
        }
      }
    };
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      private @Nullable Runnable detach;

      @Override
      public void init(PluginContext context, Map<String, String> fromDriver) {
        try {
          SparkVersion.require();
          detach = new IcebergHook(context.conf()).attach(context.metricRegistry());
        } catch (ReflectiveOperationException | UnsupportedOperationException | LinkageError e) {
          if (!fromDriver.containsKey(WARNED)) {
            warn(e);
          }
        }
      }

      @Override
      public void shutdown() {
        if (detach != null) {
          detach.run();
        }
      }
    };
  }

  private static void warn(Throwable cause) {
    LOG.warn(
        "Inlay is not attached to Iceberg, whose own reader and writer will run: {}",
        cause instanceof UnsupportedOperationException ? cause.getMessage() : cause.toString());
  }
}
