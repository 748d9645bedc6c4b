package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.hadoop.InlayConfiguration;
import dev.inlay.spark.internal.InlayKeys;
import dev.inlay.spark.internal.read.ScanKeys;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.jspecify.annotations.Nullable;

/**
 * The application's settings, under those that the running task has from its session and its scan.
 */
final class ExecutorSettings {
  private static final String ENABLED = "spark.inlay.iceberg.enabled";

  private final String enabled;
  private final Configuration hadoop;

  ExecutorSettings(SparkConf application) {
    this.enabled = application.get(ENABLED, "true");
    this.hadoop = SparkHadoopUtil.get().newConfiguration(application);
    // A mistyped setting stops the application as it starts.
    isEnabled();
    readOptions();
  }

  boolean isEnabled() {
    String own = ofTask(ENABLED);
    String value = (own == null ? enabled : own).strip();
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(ENABLED + " is \"" + value + "\": expected true or false");
    }
    return Boolean.parseBoolean(value);
  }

  ReadOptions readOptions() {
    return InlayConfiguration.readOptions(
        key -> {
          String own = ScanKeys.current(key);
          own = own == null ? ofTask(InlayKeys.FOR_HADOOP + key) : own;
          return own == null ? hadoop.get(key) : own;
        });
  }

  private static @Nullable String ofTask(String key) {
    TaskContext task = TaskContext.get();
    return task == null ? null : task.getLocalProperty(key);
  }
}
