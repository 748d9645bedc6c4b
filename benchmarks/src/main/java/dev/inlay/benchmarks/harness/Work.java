package dev.inlay.benchmarks.harness;

/** Something to time. */
@FunctionalInterface
public interface Work {
  void run() throws Exception;
}
