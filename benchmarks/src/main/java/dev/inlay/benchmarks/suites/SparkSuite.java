package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Settings;
import dev.inlay.benchmarks.harness.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs {@link SparkQueries} on the newest Spark. */
public final class SparkSuite implements Suite {
  private static final Map<String, Double> LEAST_SPEEDS =
      Map.of(SparkQueries.FULL_SCAN, 2.0, SparkQueries.Q6, 2.2);

  @Override
  public void run(Bench bench) throws Exception {
    var queries = SparkFork.run(bench, "spark", SparkQueries.class, arguments(bench));
    String ours = Form.COMPACT.contender();
    queries.forEach(
        (query, timings) -> {
          var results = new Results("Spark " + query, timings);
          bench.report().timings(results, SparkQueries.STOCK);
          bench
              .report()
              .target(
                  "%s: %s against %s".formatted(results.title(), ours, SparkQueries.STOCK),
                  results.speedup(ours, SparkQueries.STOCK),
                  Target.atLeast(LEAST_SPEEDS.getOrDefault(query, 1.0)));
        });
  }

  private static List<Object> arguments(Bench bench) throws Exception {
    Settings settings = bench.settings();
    List<Object> arguments = new ArrayList<>();
    for (Form form : List.of(Form.DUAL, Form.COMPACT, Form.STANDARD)) {
      if (settings.includes(form.contender())) {
        arguments.addAll(List.of(form.contender(), bench.data().lineitem(form)));
      }
    }
    if (settings.includes(SparkQueries.STOCK)) {
      arguments.addAll(List.of(SparkQueries.STOCK, bench.data().lineitem()));
    }
    return arguments;
  }
}
