package dev.inlay.spark.internal.iceberg;

import com.codahale.metrics.MetricRegistry;
import org.apache.spark.SparkConf;

/** Puts {@link InlayModel}s in the place of Iceberg's Parquet models for Spark, in this JVM. */
public final class IcebergHook {
  private final ExecutorSettings settings;

  /**
   * Needs no class of Iceberg's.
   *
   * @throws IllegalArgumentException if a setting cannot be read
   */
  public IcebergHook(SparkConf configuration) {
    settings = new ExecutorSettings(configuration);
  }

  /** Throws what {@link #attach} would, and changes nothing. */
  public void check() throws ReflectiveOperationException {
    if (ModelSwap.registered().values().stream().noneMatch(InlayModel::canWrap)) {
      throw new UnsupportedOperationException("Iceberg has no Parquet model for Spark");
    }
  }

  /** Returns the step that gives Iceberg its own models back. */
  public Runnable attach(MetricRegistry metrics) throws ReflectiveOperationException {
    check();
    var counters = new ExecutorCounters(metrics);
    var models = ModelSwap.registered();
    models.replaceAll(
        (key, model) ->
            InlayModel.canWrap(model)
                ? new InlayModel<>(InlayModel.unwrap(model), settings, counters)
                : model);
    return () -> models.replaceAll((key, model) -> InlayModel.unwrap(model));
  }
}
