package dev.inlay.benchmarks.harness;

import java.util.Map;

/** The timings of one contest. Every figure that involves a contender that did not run is NaN. */
public record Results(String title, Map<String, Timing> timings) {
  private static final Timing NOT_RUN = new Timing(Double.NaN, Double.NaN);

  public double cpu(String contender) {
    return timings.getOrDefault(contender, NOT_RUN).cpuSeconds();
  }

  public double wall(String contender) {
    return timings.getOrDefault(contender, NOT_RUN).wallSeconds();
  }

  /** How many times as fast {@code contender} is as {@code baseline}, by CPU time. */
  public double speedup(String contender, String baseline) {
    return cpu(baseline) / cpu(contender);
  }
}
