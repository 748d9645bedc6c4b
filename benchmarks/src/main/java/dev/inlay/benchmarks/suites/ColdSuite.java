package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.StockCat;
import dev.inlay.parquet.Layout;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Five rows of lineitem from a fresh JVM, by elapsed time. */
public final class ColdSuite implements Suite {
  private static final String ROWS = "5";

  /** What parquet-java needs. The other peers' jars would only slow its start. */
  private static final Pattern STOCK_JARS =
      Pattern.compile("classes|(parquet|hadoop|zstd|slf4j|commons-(pool|logging)|jts)-.*");

  @Override
  public void run(Bench bench) throws Exception {
    String launcher = bench.root().resolve("inlay").toString();
    String compact = bench.data().lineitem(Layout.COMPACT).toString();
    List<String> cat = List.of(launcher, "cat", compact, "--limit", ROWS);
    List<String> catAsCsv = Stream.concat(cat.stream(), Stream.of("--format", "csv")).toList();
    List<String> stock =
        Fork.java(
            List.of("--enable-native-access=ALL-UNNAMED"),
            stockClassPath(),
            StockCat.class,
            bench.data().lineitem(),
            ROWS);

    Results results =
        bench
            .contest("Five rows from a fresh JVM")
            .add(
                "inlay",
                () -> Fork.output(catAsCsv).replace("\"", "").lines().skip(1).toList(),
                () -> Fork.output(cat))
            .add("parquet-java", () -> Fork.output(stock).lines().toList())
            .run();
    bench
        .report()
        .table(
            results.title(),
            List.of("Contender", "Elapsed, s"),
            results.timings().keySet().stream()
                .map(name -> List.<Object>of(name, results.wall(name)))
                .toList());
    double ratio = results.wall("inlay") / results.wall("parquet-java");
    bench.report().target("Cold `cat --limit 5` time against parquet-java", ratio, atMost(1));
  }

  private static String stockClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> STOCK_JARS.matcher(Path.of(entry).getFileName().toString()).matches())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
