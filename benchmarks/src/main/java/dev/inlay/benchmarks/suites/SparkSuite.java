package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Settings;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.parquet.Layout;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link SparkQueries} in a JVM that has Spark's own libraries and the connector's jar. */
public final class SparkSuite implements Suite {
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
    Settings settings = bench.settings();
    String output =
        Fork.output(
            Fork.java(
                flags,
                classPath,
                SparkQueries.class,
                bench.data().lineitem(Layout.COMPACT),
                bench.data().lineitem(),
                settings.rounds(),
                settings.warmUpSeconds(),
                settings.sampleSeconds(),
                String.join(",", settings.only())));

    List<List<?>> rows = new ArrayList<>();
    for (String line : output.lines().filter(each -> each.startsWith(SparkQueries.MARK)).toList()) {
      String[] cells = line.split("\t", -1);
      double ours = Double.parseDouble(cells[2]);
      double theirs = Double.parseDouble(cells[3]);
      rows.add(List.of(cells[1], ours, theirs, theirs / ours));
      bench
          .report()
          .target(
              "Spark " + cells[1] + " speed against its Parquet reader",
              theirs / ours,
              Target.atLeast(cells[1].equals(SparkQueries.FULL_SCAN) ? 1.5 : 1));
    }
    bench
        .report()
        .table("Spark", List.of("Query", "Inlay, CPU s", "Parquet, CPU s", "Speed"), rows);
  }
}
