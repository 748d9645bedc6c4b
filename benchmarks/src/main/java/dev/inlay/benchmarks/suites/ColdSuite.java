package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.data.Pyarrow;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.EmbeddedShare;
import dev.inlay.benchmarks.readers.StockCat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a command costs in a fresh process: all of lineitem, and five rows of it. */
public final class ColdSuite implements Suite {
  private static final String ROWS = "5";
  private static final String PYARROW = "pyarrow";

  /** What parquet-java needs. The other peers' jars would only slow its start. */
  private static final Pattern STOCK_JARS =
      Pattern.compile("classes|(parquet|hadoop|zstd|slf4j|commons-(pool|logging)|jts)-.*");

  @Override
  public void run(Bench bench) throws Exception {
    String launcher = bench.root().resolve("inlay").toString();
    Fork.output(List.of(launcher, "--version"));
    // The launcher's class archive suits only the Java that made it, which may not be this one.
    String archiver =
        bench.root().resolve("cli/target/launcher/libexec/archive-classes").toString();
    Fork.output(List.of(archiver));
    try {
      fullScan(bench, launcher);
      fiveRows(bench, launcher);
    } finally {
      String usual = System.getenv().getOrDefault("JAVA_HOME", "");
      Fork.output(List.of("env", "JAVA_HOME=" + usual, archiver));
    }
  }

  /** Both programs use every core, as they do by default. They agree on the number of rows. */
  private static void fullScan(Bench bench, String launcher) throws Exception {
    Contest contest = bench.contest("Full scan in a fresh process");
    for (Form form : List.of(Form.DUAL, Form.COMPACT, Form.STANDARD)) {
      if (bench.settings().includes(form.contender())) {
        Path file = bench.data().lineitem(form);
        List<String> scan = List.of(launcher, "scan", file.toString(), "--json");
        contest.addCommand(form.contender(), () -> rowsScanned(file, Fork.output(scan)), scan);
      }
    }
    Optional<Pyarrow> pyarrow = bench.pyarrowFor(PYARROW);
    if (pyarrow.isPresent()) {
      List<String> read = pyarrow.get().readTable(bench.data().lineitem());
      contest.addCommand(PYARROW, () -> Long.parseLong(Fork.output(read).strip()), read);
    }
    compare(bench, contest, PYARROW, 0.7);
  }

  private static long rowsScanned(Path file, String json) throws IOException {
    EmbeddedShare.of(file)
        .require(
            count(json, "sandbox_pages"), count(json, "standard_pages"), count(json, "fallbacks"));
    return count(json, "rows");
  }

  private static long count(String json, String key) throws IOException {
    Matcher found = Pattern.compile('"' + key + "\":\\s*(\\d+)").matcher(json);
    if (!found.find()) {
      throw new IOException("`inlay scan` printed no " + key + ": " + json);
    }
    return Long.parseLong(found.group(1));
  }

  private static void fiveRows(Bench bench, String launcher) throws Exception {
    String compact = bench.data().lineitem(Form.COMPACT).toString();
    List<String> cat = List.of(launcher, "cat", compact, "--limit", ROWS);
    List<String> catAsCsv = Stream.concat(cat.stream(), Stream.of("--format", "csv")).toList();
    List<String> stock =
        Fork.java(
            List.of("--enable-native-access=ALL-UNNAMED"),
            stockClassPath(),
            StockCat.class,
            bench.data().lineitem(),
            ROWS);

    Contest contest =
        bench
            .contest("Five rows in a fresh process")
            .addCommand(
                Form.COMPACT.contender(),
                () -> Fork.output(catAsCsv).replace("\"", "").lines().skip(1).toList(),
                cat)
            .addCommand("parquet-java", () -> Fork.output(stock).lines().toList(), stock);
    compare(bench, contest, "parquet-java", 1);
  }

  private static void compare(Bench bench, Contest contest, String peer, double most)
      throws Exception {
    Results results = contest.run();
    List<List<?>> rows = new ArrayList<>();
    for (String name : results.timings().keySet()) {
      double elapsed = results.wall(name);
      rows.add(List.of(name, elapsed, results.cpu(name), elapsed / results.wall(peer)));
    }
    Report report = bench.report();
    report.table(
        results.title(),
        List.of("Contender", "Elapsed, s", "CPU, s", "Elapsed against " + peer),
        rows);
    String ours = Form.COMPACT.contender();
    report.target(
        "%s: elapsed time of %s against %s".formatted(results.title(), ours, peer),
        results.wall(ours) / results.wall(peer),
        atMost(most));
  }

  private static String stockClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> STOCK_JARS.matcher(Path.of(entry).getFileName().toString()).matches())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
