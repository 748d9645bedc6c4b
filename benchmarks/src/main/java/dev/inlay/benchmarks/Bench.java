package dev.inlay.benchmarks;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.data.Pyarrow;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a suite works with.
 *
 * @param root the checkout
 * @param folder the user's own Parquet files; it may not exist
 * @param chart where the chart of sizes and scan times goes
 */
public record Bench(
    Settings settings, Datasets data, Report report, Path root, Path folder, Path chart) {
  public Contest contest(String title) {
    return new Contest(title, settings);
  }

  /** The Parquet files in the user's folder. The report says so if there are none. */
  public List<Path> files() throws IOException {
    List<Path> files = List.of();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> all = Files.list(folder)) {
        files = all.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
      }
    }
    if (files.isEmpty()) {
      report.paragraph("There are no Parquet files in " + folder + "; see `--folder`.");
    }
    return files;
  }

  /** The forms whose contenders run. Says why if the tuned one cannot. */
  public List<Form> forms() throws InterruptedException {
    List<Form> forms = new ArrayList<>();
    for (Form form : Form.values()) {
      if (form == Form.TUNED
          ? pyarrowFor(form.contender()).isPresent()
          : settings.includes(form.contender())) {
        forms.add(form);
      }
    }
    return forms;
  }

  /** Empty if the contender is left out, or pyarrow cannot be had; the report then says why. */
  public Optional<Pyarrow> pyarrowFor(String contender) throws InterruptedException {
    try {
      return settings.includes(contender) ? Optional.of(data.pyarrow()) : Optional.empty();
    } catch (IOException e) {
      report.paragraph(
          "`%s` is not run. It needs Python 3 with venv and pip, to install pyarrow: %s"
              .formatted(contender, e.getMessage()));
      return Optional.empty();
    }
  }

  /** Runs a contest and prints its timings, with speeds against the baselines. */
  public Results run(Contest contest, String... baselines) throws Exception {
    Results results = contest.run();
    report.timings(results, baselines);
    return results;
  }
}
