package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Settings;
import dev.inlay.benchmarks.harness.Timing;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Both ends of running contests in a JVM that has Spark's own libraries and the connector's jar.
 */
final class SparkFork {
  /** The arguments before this one carry the settings. */
  static final int FIRST_ARGUMENT = 4;

  /** Starts each line of results: the mark, query, contender, CPU and elapsed seconds. */
  private static final String MARK = "result";

  /** Spark's planner and its generated code take longer to warm up than a bare scan. */
  private static final int WARM_UP_FACTOR = 2;

  private static final Map<String, String> SPARK_SETTINGS =
      Map.of(
          "spark.master", "local[1]",
          "spark.ui.enabled", "false",
          "spark.driver.bindAddress", "127.0.0.1",
          "spark.driver.host", "127.0.0.1",
          "spark.log.level", "ERROR",
          "spark.sql.shuffle.partitions", "1",
          "spark.hadoop.inlay.strict", "true");

  private SparkFork() {}

  /**
   * Returns each query's timings. {@code runtime} names a class path that benchmarks/run wrote, and
   * any JDK that it chose for it.
   */
  static Map<String, Map<String, Timing>> run(
      Bench bench, String runtime, Class<?> main, List<Object> more) throws Exception {
    Path target = bench.root().resolve("benchmarks/target");
    String classPath =
        String.join(
            File.pathSeparator,
            Files.readString(target.resolve(runtime + "-classpath.txt")).strip(),
            target.resolve("inlay-spark.jar").toString(),
            target.resolve("classes").toString());
    List<String> flags = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    flags.add("--add-opens=java.base/sun.nio.ch=ALL-UNNAMED");
    flags.add("--add-opens=java.base/sun.util.calendar=ALL-UNNAMED");
    SPARK_SETTINGS.forEach((key, value) -> flags.add("-D" + key + "=" + value));
    Settings settings = bench.settings();
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                String.join(",", settings.only()),
                settings.rounds(),
                settings.warmUpSeconds() * WARM_UP_FACTOR,
                settings.sampleSeconds()));
    arguments.addAll(more);
    List<String> command = new ArrayList<>(Fork.java(flags, classPath, main, arguments.toArray()));
    String jdk = System.getProperty("inlay." + runtime + ".jdk");
    if (jdk != null) {
      command.set(0, Path.of(jdk, "bin", "java").toString());
      command.add(1, "-XX:+IgnoreUnrecognizedVMOptions");
    }
    String output = Fork.output(command);

    Map<String, Map<String, Timing>> queries = new LinkedHashMap<>();
    for (String line : output.lines().filter(each -> each.startsWith(MARK)).toList()) {
      String[] cells = line.split("\t", -1);
      queries
          .computeIfAbsent(cells[1], query -> new LinkedHashMap<>())
          .put(cells[2], new Timing(Double.parseDouble(cells[3]), Double.parseDouble(cells[4])));
    }
    return queries;
  }

  /** For the forked JVM. */
  static Settings settings(String[] arguments) {
    return new Settings(
        arguments[0].isEmpty() ? Set.of() : Set.of(arguments[0].split(",", -1)),
        Integer.parseInt(arguments[1]),
        Double.parseDouble(arguments[2]),
        Double.parseDouble(arguments[3]));
  }

  /** For the forked JVM. */
  static void runAndPrint(Contest contest) throws Exception {
    Results results = contest.run();
    for (String name : results.timings().keySet()) {
      String times = results.cpu(name) + "\t" + results.wall(name);
      System.out.println(String.join("\t", MARK, results.title(), name, times));
    }
  }
}
