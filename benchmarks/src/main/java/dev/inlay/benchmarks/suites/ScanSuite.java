package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;
import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Chart;
import dev.inlay.benchmarks.harness.Chart.Role;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.DuckDb;
import dev.inlay.benchmarks.readers.EmbeddedShare;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.Hardwood;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import dev.inlay.benchmarks.readers.Vortex;
import java.io.IOException;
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
  private static final String STOCK = "parquet-java";
  private static final String DUAL = Form.DUAL.contender();
  private static final String COMPACT = Form.COMPACT.contender();
  private static final String SMALL = Form.SMALL.contender();
  private static final String STANDARD = Form.STANDARD.contender();

  private record Line(String label, Role role, Path file) {}

  private final Map<String, Line> lines = new LinkedHashMap<>();

  @Override
  public void run(Bench bench) throws Exception {
    Results results = race(bench);
    double baseline = Files.size(bench.data().lineitem()) / 1e6;
    List<List<?>> rows = new ArrayList<>();
    List<Chart.Entry> bars = new ArrayList<>();
    for (Map.Entry<String, Line> entry : lines.entrySet()) {
      String name = entry.getKey();
      Line line = entry.getValue();
      rows.add(
          List.of(
              name,
              megabytes(name),
              megabytes(name) / baseline,
              line.role() == Role.OURS ? EmbeddedShare.of(line.file()) : "",
              results.cpu(name),
              results.wall(name),
              results.speedup(name, STOCK),
              results.speedup(name, STANDARD)));
      if (!name.equals(UNSEEN) && results.timings().containsKey(name)) {
        bars.add(new Chart.Entry(line.label(), line.role(), megabytes(name), results.cpu(name)));
      }
    }
    Report report = bench.report();
    report.table(
        results.title(),
        List.of(
            "Contender",
            "File, MB",
            "Size against Zstandard",
            "Chunks embedded",
            "CPU, s",
            "Elapsed, s",
            "Speed against parquet-java",
            "Speed against " + STANDARD),
        rows);
    if (!bars.isEmpty()) {
      Chart.write(bars, bench.chart());
    }

    report.target("Dual lineitem: size against Zstandard", megabytes(DUAL) / baseline, atMost(1.3));
    report.target(
        "Dual lineitem with `--codec zstd`: size against Snappy", fromSnappy(bench), atMost(0.95));
    report.target(
        "Compact lineitem: size against Zstandard", megabytes(COMPACT) / baseline, atMost(0.84));
    report.target(
        "Lineitem optimized for size: against Zstandard",
        megabytes(SMALL) / baseline,
        atMost(0.78));
    speedTarget(report, results, SMALL, STOCK, 2);
    speedTarget(report, results, DUAL, STOCK, 7);
    speedTarget(report, results, STANDARD, STOCK, 4.5);
    for (String compact : List.of(COMPACT, UNSEEN)) {
      speedTarget(report, results, compact, STOCK, 12);
      speedTarget(report, results, compact, "hardwood", 2.5);
      speedTarget(report, results, compact, "vortex", 1.3);
      speedTarget(report, results, compact, "duckdb", 1);
    }
  }

  private Results race(Bench bench) throws Exception {
    Datasets data = bench.data();
    Contest contest = bench.contest("Full scan of lineitem");
    var inlay = new InlayScan();
    for (Form form : bench.forms()) {
      Role role = form == Form.STANDARD || form == Form.TUNED ? Role.CONTROL : Role.OURS;
      enter(contest, form.contender(), label(form), role, inlay, () -> data.lineitem(form));
    }
    enter(contest, UNSEEN, UNSEEN, Role.OURS, inlay, data::lineitemWithUnseenDecoder);
    try (var duckDb = new DuckDb()) {
      var vortex = new Vortex();
      enter(contest, "vortex", "Vortex", Role.PEER, vortex, () -> vortex.lineitem(data));
      enter(contest, "duckdb", "DuckDB", Role.PEER, duckDb, data::lineitem);
      Hardwood.scan()
          .ifPresent(
              scan -> enter(contest, "hardwood", "Hardwood", Role.PEER, scan, data::lineitem));
      enter(contest, STOCK, STOCK, Role.PEER, new ParquetJavaScan(), data::lineitem);
      return contest.run();
    }
  }

  private static String label(Form form) {
    return switch (form) {
      case DUAL -> "Inlay, dual (default)";
      case COMPACT -> "Inlay, compact";
      case SMALL -> "Inlay, optimized for size";
      case STANDARD -> "Inlay on standard Parquet";
      case TUNED -> "Inlay on tuned Parquet";
    };
  }

  private void enter(
      Contest contest, String name, String label, Role role, FullScan scan, Callable<Path> file) {
    contest.add(
        name,
        () -> {
          lines.put(name, new Line(label, role, file.call()));
          return scan.checksum(file.call());
        },
        () -> scan.scan(file.call(), null));
  }

  private double megabytes(String contender) throws IOException {
    Line line = lines.get(contender);
    return line == null ? Double.NaN : Files.size(line.file()) / 1e6;
  }

  /** Prints what becomes of a Snappy input, and returns the dual file's size against it. */
  private static double fromSnappy(Bench bench) throws Exception {
    if (!bench.settings().includes(DUAL)) {
      return Double.NaN;
    }
    Datasets data = bench.data();
    double snappy = Files.size(data.snappyLineitem());
    double dual = Files.size(data.recompressedSnappyLineitem());
    double zstandard = Files.size(data.lineitem());
    bench
        .report()
        .table(
            "lineitem from Snappy",
            List.of("File", "MB", "Size against Snappy"),
            List.of(
                List.<Object>of("Snappy", snappy / 1e6, 1.0),
                List.<Object>of("Dual, with `--codec zstd`", dual / 1e6, dual / snappy),
                List.<Object>of("Zstandard alone", zstandard / 1e6, zstandard / snappy)));
    return dual / snappy;
  }

  private static void speedTarget(
      Report report, Results results, String ours, String peer, double least) {
    String measure = "lineitem scan: " + ours + " against " + peer;
    report.target(measure, results.speedup(ours, peer), atLeast(least));
  }
}
