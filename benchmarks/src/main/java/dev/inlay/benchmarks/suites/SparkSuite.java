package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Settings;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.benchmarks.harness.Timing;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs {@link SparkQueries} in a JVM that has Spark's own libraries and the connector's jar. */
public final class SparkSuite implements Suite {
  private static final Map<String, Double> LEAST_SPEEDS =
      Map.of(SparkQueries.FULL_SCAN, 2.0, SparkQueries.Q6, 2.2);

  @Override
  public void run(Bench bench) throws Exception {
    Path target = bench.root().resolve("benchmarks/target");
    String classPath =
        String.join(
            File.pathSeparator,
            Files.readString(target.resolve("spark-classpath.txt")).strip(),
            target.resolve("inlay-spark.jar").toString(),
            target.resolve("classes").toString());
    List<String> flags = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    flags.add("--add-opens=java.base/sun.nio.ch=ALL-UNNAMED");
    flags.add("--add-opens=java.base/sun.util.calendar=ALL-UNNAMED");
    String output = Fork.output(Fork.java(flags, classPath, SparkQueries.class, arguments(bench)));

    Map<String, Map<String, Timing>> queries = new LinkedHashMap<>();
    for (String line : output.lines().filter(each -> each.startsWith(SparkQueries.MARK)).toList()) {
      String[] cells = line.split("\t", -1);
      queries
          .computeIfAbsent(cells[1], query -> new LinkedHashMap<>())
          .put(cells[2], new Timing(Double.parseDouble(cells[3]), Double.parseDouble(cells[4])));
    }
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

  private static Object[] arguments(Bench bench) throws Exception {
    Settings settings = bench.settings();
    List<Object> arguments =
        new ArrayList<>(
            List.of(settings.rounds(), settings.warmUpSeconds(), settings.sampleSeconds()));
    for (Form form : List.of(Form.DUAL, Form.COMPACT, Form.STANDARD)) {
      if (settings.includes(form.contender())) {
        arguments.addAll(List.of(form.contender(), bench.data().lineitem(form)));
      }
    }
    if (settings.includes(SparkQueries.STOCK)) {
      arguments.addAll(List.of(SparkQueries.STOCK, bench.data().lineitem()));
    }
    return arguments.toArray();
  }
}
