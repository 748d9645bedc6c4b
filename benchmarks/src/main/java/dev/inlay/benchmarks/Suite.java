package dev.inlay.benchmarks;

/**
 * A named group of measurements. The command runs the suite {@code name} by creating the public
 * class {@code dev.inlay.benchmarks.suites.NameSuite}.
 */
public interface Suite {
  void run(Bench bench) throws Exception;
}
