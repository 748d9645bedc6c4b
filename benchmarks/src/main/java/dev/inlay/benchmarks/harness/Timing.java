package dev.inlay.benchmarks.harness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The cost of one run. CPU time is the whole process's, so it includes the garbage collector, the
 * JIT and any threads that a contender starts.
 */
public record Timing(double cpuSeconds, double wallSeconds) {
  private static final OperatingSystemMXBean PROCESS =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  /** Repeats the work for at least {@code seconds}, since the CPU clock ticks only every 10 ms. */
  public static Timing of(Work work, double seconds) throws Exception {
    long cpuStart = PROCESS.getProcessCpuTime();
    long wallStart = System.nanoTime();
    int runs = 0;
    double wall;
    do {
      work.run();
      runs++;
      wall = (System.nanoTime() - wallStart) / 1e9;
    } while (wall < seconds);
    return new Timing((PROCESS.getProcessCpuTime() - cpuStart) / 1e9 / runs, wall / runs);
  }

  static Timing median(List<Timing> samples) {
    return new Timing(median(samples, Timing::cpuSeconds), median(samples, Timing::wallSeconds));
  }

  private static double median(List<Timing> samples, ToDoubleFunction<Timing> clock) {
    double[] sorted = samples.stream().mapToDouble(clock).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
