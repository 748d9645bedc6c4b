package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Runs {@link IcebergQueries} on a Spark that Iceberg supports. */
public final class IcebergSuite implements Suite {
  private static final Set<String> HEADLINES = Set.of(SparkQueries.FULL_SCAN, SparkQueries.Q6);

  @Override
  public void run(Bench bench) throws Exception {
    Path warehouse =
        bench
            .data()
            .cachedForBuild(bench.data().lineitemName() + "-iceberg", Files::createDirectory);
    List<Object> arguments = List.of(bench.data().lineitem(), warehouse);
    String stock = IcebergQueries.STOCK;
    for (var query : SparkFork.run(bench, "iceberg", IcebergQueries.class, arguments).entrySet()) {
      var results = new Results("Iceberg " + query.getKey(), query.getValue());
      bench.report().timings(results, stock);
      bench
          .report()
          .target(
              "%s: %s against %s".formatted(results.title(), IcebergQueries.DUAL, stock),
              results.speedup(IcebergQueries.DUAL, stock),
              Target.atLeast(HEADLINES.contains(query.getKey()) ? 1.5 : 1));
      bench
          .report()
          .target(
              "%s: time of %s over %s"
                  .formatted(results.title(), IcebergQueries.STOCK_ON_DUAL, stock),
              results.speedup(stock, IcebergQueries.STOCK_ON_DUAL),
              Target.atMost(1.05));
    }
  }
}
