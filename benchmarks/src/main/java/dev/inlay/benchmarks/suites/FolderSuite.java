package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;
import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.Hardwood;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sizes and full scans of every Parquet file in a folder, each against its Zstandard rewrite. */
public final class FolderSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    Report report = bench.report();
    List<Path> files = parquetFiles(bench.folder());
    if (files.isEmpty()) {
      report.paragraph("There are no Parquet files in " + bench.folder() + "; see `--folder`.");
      return;
    }
    var parquetJava = new ParquetJavaScan();
    Optional<FullScan> hardwood = Hardwood.scan();
    List<List<?>> rows = new ArrayList<>();
    List<Double> sizes = new ArrayList<>();
    List<Double> speedups = new ArrayList<>();
    for (Path file : files) {
      Path baseline = bench.data().zstandard(file);
      Path compact = bench.data().converted(baseline, Layout.COMPACT);
      Contest contest = bench.contest(file.getFileName().toString());
      new InlayScan().enter(contest, "inlay", () -> compact);
      parquetJava.enter(contest, "parquet-java", () -> baseline);
      hardwood.ifPresent(scan -> scan.enter(contest, "hardwood", () -> baseline));
      Results results = contest.run();

      double size = (double) Files.size(compact) / Files.size(baseline);
      double speedup = results.speedup("inlay", "parquet-java");
      sizes.add(size);
      speedups.add(speedup);
      rows.add(
          List.of(
              results.title(),
              Files.size(baseline) / 1e3,
              size,
              results.cpu("inlay") * 1e3,
              speedup,
              results.speedup("inlay", "hardwood")));
    }
    report.table(
        "Files in the folder",
        List.of(
            "File",
            "Zstandard, kB",
            "Inlay's size against it",
            "Inlay's scan, CPU ms",
            "Speed against parquet-java",
            "Speed against Hardwood"),
        rows);
    report.target("Folder size, geometric mean", geometricMean(sizes), atMost(0.92));
    report.target("Folder size, worst file", Collections.max(sizes), atMost(1.1));
    report.target("Folder scan speed, geometric mean", geometricMean(speedups), atLeast(3));
  }

  private static List<Path> parquetFiles(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    }
  }

  private static double geometricMean(List<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
