package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.records.OpenWriters;
import dev.inlay.benchmarks.records.RecordReading;

/**
 * The stand-ins for parquet-java's record classes. Contenders are named TASK-stock, TASK-dual,
 * TASK-compact and TASK-standard, for the tasks group, avro, small and heap.
 */
public final class RecordsSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    RecordReading.run(bench);
    OpenWriters.run(bench);
  }
}
