package dev.inlay.spark.internal.iceberg;

import com.codahale.metrics.MetricRegistry;
import dev.inlay.parquet.ScanStats;
import dev.inlay.spark.internal.read.Counter;
import java.util.EnumMap;
import java.util.Map;

/**
 * An executor's totals, in Spark's metrics system. Iceberg's scan node takes no metrics of ours.
 */
final class ExecutorCounters {
  private final Map<Counter, com.codahale.metrics.Counter> scanned = new EnumMap<>(Counter.class);
  private final com.codahale.metrics.Counter leftToIceberg;

  ExecutorCounters(MetricRegistry registry) {
    for (Counter counter : Counter.values()) {
      scanned.put(counter, registry.counter(counter.key()));
    }
    leftToIceberg = registry.counter("inlaySplitsLeftToIceberg");
  }

  void add(ScanStats before, ScanStats now) {
    scanned.forEach((counter, total) -> total.inc(counter.of(now) - counter.of(before)));
  }

  void addSplitLeftToIceberg() {
    leftToIceberg.inc();
  }
}
