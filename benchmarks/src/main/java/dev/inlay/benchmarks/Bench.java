package dev.inlay.benchmarks;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Report;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Settings;
import java.nio.file.Path;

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

  /** Runs a contest and prints its timings. */
  public Results run(Contest contest) throws Exception {
    Results results = contest.run();
    report.timings(results);
    return results;
  }
}
