package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;
import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Chart;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.DuckDb;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.Hardwood;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import dev.inlay.benchmarks.readers.Vortex;
import dev.inlay.parquet.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The size of lineitem, and a full scan of it through every reader. */
public final class ScanSuite implements Suite {
  private static final String UNSEEN = "inlay-unseen";

  private final Map<String, Double> megabytes = new LinkedHashMap<>();

  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    Results results;
    try (var duckDb = new DuckDb()) {
      Contest contest = bench.contest("Full scan of lineitem");
      var vortex = new Vortex();
      enter(contest, "inlay", new InlayScan(), () -> data.lineitem(Layout.COMPACT));
      enter(contest, UNSEEN, new InlayScan(), data::lineitemWithUnseenDecoder);
      enter(contest, "vortex", vortex, () -> vortex.lineitem(data));
      enter(contest, "duckdb", duckDb, data::lineitem);
      Hardwood.scan().ifPresent(scan -> enter(contest, "hardwood", scan, data::lineitem));
      enter(contest, "parquet-java", new ParquetJavaScan(), data::lineitem);
      results = contest.run();
    }

    double baseline = Files.size(data.lineitem()) / 1e6;
    List<List<?>> rows = new ArrayList<>();
    List<Chart.Entry> bars = new ArrayList<>();
    megabytes.forEach(
        (name, size) -> {
          double speedup = results.speedup(name, "parquet-java");
          rows.add(List.of(name, size, results.cpu(name), results.wall(name), speedup));
          if (!name.equals(UNSEEN) && results.timings().containsKey(name)) {
            bars.add(new Chart.Entry(name, size, results.cpu(name)));
          }
        });
    Report report = bench.report();
    report.table(
        results.title(),
        List.of("Contender", "File, MB", "CPU, s", "Elapsed, s", "Speed against parquet-java"),
        rows);
    if (!bars.isEmpty()) {
      Chart.write(bars, bench.chart());
    }

    double size = megabytes.getOrDefault("inlay", Double.NaN);
    report.target("lineitem size against parquet-java Zstandard", size / baseline, atMost(0.88));
    speedTargets(report, results, "inlay", "lineitem scan speed");
    speedTargets(report, results, UNSEEN, "lineitem scan speed with an unseen decoder");
  }

  private void enter(Contest contest, String name, FullScan scan, Callable<Path> file) {
    contest.add(
        name,
        () -> {
          megabytes.put(name, Files.size(file.call()) / 1e6);
          return scan.checksum(file.call());
        },
        () -> scan.scan(file.call(), null));
  }

  private static void speedTargets(Report report, Results results, String ours, String what) {
    report.target(
        what + " against parquet-java", results.speedup(ours, "parquet-java"), atLeast(6));
    report.target(what + " against Hardwood", results.speedup(ours, "hardwood"), atLeast(2.5));
    report.target(what + " against Vortex", results.speedup(ours, "vortex"), atLeast(1.3));
    report.target(what + " against DuckDB", results.speedup(ours, "duckdb"), atLeast(1));
  }
}
