package dev.inlay.spark.internal.iceberg;

import static dev.inlay.spark.internal.InlayKeys.FOR_HADOOP;
import static dev.inlay.spark.internal.InlayKeys.ICEBERG_ENABLED;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.hadoop.InlayConfiguration;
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
  private final String enabled;
  private final Configuration hadoop;

  ExecutorSettings(SparkConf application) {
    this.enabled = application.get(ICEBERG_ENABLED, "true");
    this.hadoop = SparkHadoopUtil.get().newConfiguration(application);
    // A mistyped setting stops the application as it starts.
    isEnabled();
    readOptions();
  }

  boolean isEnabled() {
    String own = given(ICEBERG_ENABLED, ICEBERG_ENABLED);
    String value = (own == null ? enabled : own).strip();
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(
          ICEBERG_ENABLED + " is \"" + value + "\": expected true or false");
    }
    return Boolean.parseBoolean(value);
  }

  ReadOptions readOptions() {
    return InlayConfiguration.readOptions(
        key -> {
          String own = given(key, FOR_HADOOP + key);
          return own == null ? hadoop.get(key) : own;
        });
  }

  private static @Nullable String given(String scanKey, String sessionKey) {
    String ofScan = ScanKeys.current(scanKey);
    TaskContext task = TaskContext.get();
    return ofScan != null || task == null ? ofScan : task.getLocalProperty(sessionKey);
  }
}
