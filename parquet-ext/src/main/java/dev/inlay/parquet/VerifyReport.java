package dev.inlay.parquet;

import java.util.List;

/**
 * What the {@link Verifier} found.
 *
 * @param sandboxPages how many embedded pages were decoded
 * @param standardPages how many standard pages were decoded
 * @param problems one line for each fault or difference, with its place
 */
public record VerifyReport(
    long rows, long sandboxPages, long standardPages, List<String> problems) {
  public VerifyReport {
    problems = List.copyOf(problems);
  }

  public boolean isSound() {
    return problems.isEmpty();
  }
}
