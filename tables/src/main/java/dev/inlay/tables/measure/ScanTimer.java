package dev.inlay.tables.measure;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Times scans of several files in turn, so that warm-up and noise treat them all alike. Times and
 * the budget are in this thread's CPU time, so other work on the machine counts for little.
 */
final class ScanTimer {
  private static final int FEWEST_ROUNDS = 2;
  private static final int MOST_BUDGETS = 3;

  /** While a round makes any file this much faster, the JIT has not finished with it. */
  private static final double STILL_WARMING = 0.98;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private ScanTimer() {}

  /** For each file, the fastest one-thread scan of each column, in seconds. */
  static double[][] measure(List<InlayFile> files, double budgetSeconds) throws IOException {
    double[][] fastest = new double[files.size()][files.get(0).schema().columns().size()];
    for (double[] times : fastest) {
      Arrays.fill(times, Double.POSITIVE_INFINITY);
    }
    double start = seconds();
    double lastGain = start;
    for (int round = 1; ; round++) {
      if (improve(files, fastest)) {
        lastGain = seconds();
      }
      double now = seconds();
      boolean settled = now - start >= budgetSeconds && now - lastGain >= budgetSeconds / 3;
      if (round >= FEWEST_ROUNDS && (settled || now - start >= budgetSeconds * MOST_BUDGETS)) {
        return fastest;
      }
    }
  }

  /** Scans each column of each file once, and says whether some file became clearly faster. */
  private static boolean improve(List<InlayFile> files, double[][] fastest) throws IOException {
    double[] before = Arrays.stream(fastest).mapToDouble(ScanTimer::sum).toArray();
    for (int column = 0; column < fastest[0].length; column++) {
      for (int file = 0; file < files.size(); file++) {
        fastest[file][column] = Math.min(fastest[file][column], scan(files.get(file), column));
      }
    }
    return IntStream.range(0, files.size())
        .anyMatch(file -> sum(fastest[file]) < before[file] * STILL_WARMING);
  }

  private static double sum(double[] times) {
    return Arrays.stream(times).reduce(0, Double::sum);
  }

  /** Repeats the scan until the clock moves, since some systems' CPU clocks are coarse. */
  private static double scan(InlayFile file, int index) throws IOException {
    List<Column> column = List.of(file.schema().columns().get(index));
    double start = seconds();
    for (int scans = 1; ; scans++) {
      try (Scan scan = file.scan().columns(column).build()) {
        scan.forEach(1, batch -> {});
      }
      double spent = seconds() - start;
      if (spent > 0) {
        return spent / scans;
      }
    }
  }

  /** Elapsed time stands in where a thread has no CPU clock, as a virtual thread has not. */
  private static double seconds() {
    long cpu = THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : -1;
    return (cpu < 0 ? System.nanoTime() : cpu) / 1e9;
  }
}
