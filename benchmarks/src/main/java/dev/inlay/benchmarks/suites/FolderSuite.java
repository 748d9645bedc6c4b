package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;
import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.EmbeddedShare;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.Hardwood;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Sizes and full scans of every Parquet file in a folder, each against its Zstandard rewrite. */
public final class FolderSuite implements Suite {
  private static final String STOCK = "parquet-java";
  private static final String HARDWOOD = "hardwood";

  /** What one file measured. A form that was left out has no size. */
  private record Row(long bytes, Map<Form, Long> sizes, String embedded, Results results) {
    double size(Form form) {
      Long size = sizes.get(form);
      return size == null ? Double.NaN : (double) size / bytes;
    }

    double speed(Form form, String baseline) {
      return results.speedup(form.contender(), baseline);
    }
  }

  /** A column of a table: one ratio for each file. */
  private record Ratio(String title, ToDoubleFunction<Row> of) {}

  private final FullScan parquetJava = new ParquetJavaScan();
  private final List<Row> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  @Override
  public void run(Bench bench) throws Exception {
    Report report = bench.report();
    List<Path> files = bench.files();
    if (files.isEmpty()) {
      return;
    }
    List<Form> forms = bench.forms();
    Optional<FullScan> hardwood = Hardwood.scan();
    for (Path file : files) {
      rows.add(measure(bench, file, forms, hardwood));
    }
    printSizes(report);
    printSpeeds(report);
    notes.forEach(report::paragraph);
  }

  private Row measure(Bench bench, Path file, List<Form> forms, Optional<FullScan> hardwood)
      throws Exception {
    String name = file.getFileName().toString();
    Path baseline = bench.data().zstandard(file);
    String checksum = parquetJava.checksum(baseline);
    Contest contest = bench.contest(name).alreadyWarm(!rows.isEmpty());
    Map<Form, Long> sizes = new EnumMap<>(Form.class);
    String embedded = "not run";
    for (Form form : forms) {
      Callable<Path> input = () -> bench.data().inForm(baseline, form);
      var scan = new InlayScan();
      if (form != Form.TUNED || agrees(form.contender(), name, scan, input, checksum)) {
        scan.enter(contest, form.contender(), input);
        sizes.put(form, Files.size(input.call()));
      }
      if (form == Form.DUAL) {
        embedded = EmbeddedShare.of(input.call()).toString();
      }
    }
    parquetJava.enter(contest, STOCK, () -> baseline);
    if (hardwood.isPresent()
        && bench.settings().includes(HARDWOOD)
        && agrees(HARDWOOD, name, hardwood.get(), () -> baseline, checksum)) {
      hardwood.get().enter(contest, HARDWOOD, () -> baseline);
    }
    return new Row(Files.size(baseline), sizes, embedded, contest.run());
  }

  /** Hardwood may not read a file, and pyarrow may not keep its types. Neither ends the run. */
  private boolean agrees(
      String contender, String file, FullScan scan, Callable<Path> input, String checksum) {
    String problem;
    try {
      if (scan.checksum(input.call()).equals(checksum)) {
        return true;
      }
      problem = "its physical values differ from parquet-java's";
    } catch (Exception e) {
      problem = e.toString();
    }
    notes.add("`%s` cannot read %s: %s".formatted(contender, file, problem));
    return false;
  }

  private void printSizes(Report report) {
    var dual = new Ratio("Dual", row -> row.size(Form.DUAL));
    var compact = new Ratio("Compact", row -> row.size(Form.COMPACT));
    var tuned = new Ratio("Tuned", row -> row.size(Form.TUNED));
    var gain =
        new Ratio("Compact against tuned", row -> row.size(Form.COMPACT) / row.size(Form.TUNED));
    var smallGain =
        new Ratio("Small against tuned", row -> row.size(Form.SMALL) / row.size(Form.TUNED));
    print(
        report,
        "Files in the folder: size against Zstandard",
        List.of("Zstandard, kB", "Chunks embedded in dual"),
        row -> List.of(row.bytes() / 1e3, row.embedded()),
        List.of(dual, compact, tuned, gain, smallGain));
    report.target("Folder, dual: size, geometric mean", geometricMean(dual), atMost(1.3));
    sizeTargets(report, gain, 0.8, 1);
    sizeTargets(report, smallGain, 0.73, 0.95);
  }

  private void sizeTargets(Report report, Ratio size, double mean, double worst) {
    String measure = "Folder, " + size.title().toLowerCase(Locale.ROOT) + ": size, ";
    report.target(measure + "geometric mean", geometricMean(size), atMost(mean));
    report.target(measure + "worst file", values(size).max().orElseThrow(), atMost(worst));
  }

  private void printSpeeds(Report report) {
    String standard = Form.STANDARD.contender();
    var compact = new Ratio("Compact", row -> row.speed(Form.COMPACT, STOCK));
    var small = new Ratio("Small", row -> row.speed(Form.SMALL, STOCK));
    var gain = new Ratio("Compact against standard", row -> row.speed(Form.COMPACT, standard));
    print(
        report,
        "Files in the folder: scan speed against parquet-java",
        List.of("parquet-java, CPU ms"),
        row -> List.of(row.results().cpu(STOCK) * 1e3),
        List.of(
            new Ratio("Dual", row -> row.speed(Form.DUAL, STOCK)),
            compact,
            small,
            new Ratio("Standard", row -> row.speed(Form.STANDARD, STOCK)),
            new Ratio("Tuned", row -> row.speed(Form.TUNED, STOCK)),
            new Ratio("Hardwood", row -> row.results().speedup(HARDWOOD, STOCK)),
            new Ratio("Dual against standard", row -> row.speed(Form.DUAL, standard)),
            gain));
    report.target(
        "Folder, compact: speed against parquet-java, geometric mean",
        geometricMean(compact),
        atLeast(6));
    report.target(
        "Folder, small: speed against parquet-java, geometric mean",
        geometricMean(small),
        atLeast(2));
    Row worst = Collections.min(rows, Comparator.comparingDouble(gain.of()));
    report.target(
        "Folder, compact: speed against %s, worst file (%s)"
            .formatted(standard, worst.results().title()),
        gain.of().applyAsDouble(worst),
        atLeast(1));
  }

  /** A line for each file, with some facts and then the ratios, and one of their means. */
  private void print(
      Report report,
      String title,
      List<String> factTitles,
      Function<Row, List<Object>> facts,
      List<Ratio> ratios) {
    List<String> header = new ArrayList<>(List.of("File"));
    header.addAll(factTitles);
    ratios.forEach(ratio -> header.add(ratio.title()));
    List<List<?>> lines = new ArrayList<>();
    for (Row row : rows) {
      List<Object> cells = new ArrayList<>(List.of(row.results().title()));
      cells.addAll(facts.apply(row));
      ratios.forEach(ratio -> cells.add(ratio.of().applyAsDouble(row)));
      lines.add(cells);
    }
    List<Object> means = new ArrayList<>(List.of("**Geometric mean**"));
    means.addAll(Collections.nCopies(factTitles.size(), ""));
    ratios.forEach(ratio -> means.add(geometricMean(ratio)));
    lines.add(means);
    report.table(title, header, lines);
  }

  private DoubleStream values(Ratio ratio) {
    return rows.stream().mapToDouble(ratio.of());
  }

  /** NaN unless every file has the ratio, so that no mean is over easier files than another. */
  private double geometricMean(Ratio ratio) {
    return Math.exp(values(ratio).map(Math::log).average().orElseThrow());
  }
}
