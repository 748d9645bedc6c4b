package dev.inlay.benchmarks.harness;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints tables as Markdown as they come, and ends with every target beside its figure. */
public final class Report {
  private final PrintStream out;
  private final List<List<?>> targets = new ArrayList<>();

  public Report(PrintStream out) {
    this.out = out;
  }

  public void paragraph(String text) {
    out.println(text);
    out.println();
  }

  /** A {@code Double} cell is rounded to three digits, and NaN is shown as not run. */
  public void table(String title, List<String> header, List<? extends List<?>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    paragraph("### " + title);
    out.println(line(header));
    out.println(line(Collections.nCopies(header.size(), "---")));
    rows.forEach(row -> out.println(line(row)));
    out.println();
  }

  /** The timings, with each contender's speed against some of the others, by CPU time. */
  public void timings(Results results, String... baselines) {
    List<String> header = new ArrayList<>(List.of("Contender", "CPU, ms", "Elapsed, ms"));
    Stream.of(baselines).forEach(baseline -> header.add("Speed against " + baseline));
    List<List<?>> rows = new ArrayList<>();
    for (String name : results.timings().keySet()) {
      List<Object> row =
          new ArrayList<>(List.of(name, results.cpu(name) * 1e3, results.wall(name) * 1e3));
      Stream.of(baselines).forEach(baseline -> row.add(results.speedup(name, baseline)));
      rows.add(row);
    }
    table(results.title(), header, rows);
  }

  public void target(String measure, double measured, Target target) {
    targets.add(List.of(measure, measured, target, target.verdict(measured)));
  }

  public void finish() {
    table("Targets", List.of("Measure", "Measured", "Target", "Result"), targets);
  }

  static String number(double value) {
    if (!Double.isFinite(value)) {
      return "not run";
    }
    int digits = Math.max(3, (int) Math.log10(Math.max(1, value)) + 1);
    return BigDecimal.valueOf(value).round(new MathContext(digits)).toPlainString();
  }

  private static String line(List<?> cells) {
    return cells.stream()
        .map(cell -> cell instanceof Double value ? number(value) : cell.toString())
        .map(text -> text.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }
}
