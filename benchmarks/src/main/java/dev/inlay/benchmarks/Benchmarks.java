package dev.inlay.benchmarks;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "Runs Inlay beside its peers and prints each ratio with its target, as Markdown.",
    sortOptions = false,
    showDefaultValues = true)
public final class Benchmarks implements Callable<Integer> {
  private static final String DEFAULT_SUITES = "scan,folder,threads,write,scale,cold";
  private static final String OTHER_SUITES =
      "encodings,rewrite,filters,records,arrow,duckdb,spark,iceberg,foreign,federation,kernels";

  private final Path root = Path.of(System.getProperty("inlay.root", "."));

  @Parameters(
      paramLabel = "SUITE",
      split = ",",
      defaultValue = DEFAULT_SUITES,
      description = "What to run. Also: " + OTHER_SUITES + ", or all.")
  private List<String> suites = List.of();

  @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Contenders to run.")
  private Set<String> only = new HashSet<>();

  @Option(names = "--scale", paramLabel = "FACTOR", description = "TPC-H scale factor.")
  private double scale = 1;

  @Option(
      names = "--folder",
      paramLabel = "DIR",
      description = "Parquet files for `folder`, `encodings` and `rewrite`.")
  private Path folder = root.resolve("../shared/data/real").normalize();

  @Option(names = "--data", paramLabel = "DIR", description = "Where generated files are kept.")
  private Path data = Path.of(System.getProperty("inlay.data", root + "/.cache/benchmarks"));

  @Option(names = "--chart", paramLabel = "FILE", description = "Where `scan` draws its chart.")
  private Path chart = root.resolve("benchmarks/target/lineitem.svg");

  @Option(
      names = "--build",
      paramLabel = "NAME",
      description = "Keep Inlay's files under this name, and reuse them when its code changes.")
  private @Nullable String build;

  @Option(names = "--rounds", description = "Samples each; 0 prepares files and compares answers.")
  private int rounds = 3;

  @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Warm-up of each contender.")
  private double warmUp = 3;

  @Option(names = "--sample", paramLabel = "SECONDS", description = "Least length of a sample.")
  private double sample = 0.4;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    List<Suite> chosen = new ArrayList<>();
    String known = DEFAULT_SUITES + "," + OTHER_SUITES;
    for (String name : suites.contains("all") ? List.of(known.split(",")) : suites) {
      try {
        chosen.add(suite(name));
      } catch (ClassNotFoundException e) {
        System.err.println("There is no suite '" + name + "'. Choose from " + known + ".");
        return CommandLine.ExitCode.USAGE;
      }
    }
    var report = new Report(System.out);
    report.paragraph(
        "Java %s, %s %s, %d cores; TPC-H scale factor %s; median of %d."
            .formatted(
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                scale,
                rounds));
    var settings = new Settings(only, rounds, warmUp, sample);
    var bench = new Bench(settings, new Datasets(data, scale, build), report, root, folder, chart);
    for (Suite suite : chosen) {
      suite.run(bench);
    }
    report.finish();
    return CommandLine.ExitCode.OK;
  }

  private static Suite suite(String name) throws ReflectiveOperationException {
    String capitalized = name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    return Class.forName(Suite.class.getPackageName() + ".suites." + capitalized + "Suite")
        .asSubclass(Suite.class)
        .getConstructor()
        .newInstance();
  }
}
