package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Timing;
import dev.inlay.benchmarks.harness.Work;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Converts and scans lineitem, and ten times its rows, in a JVM with a heap of 1 GB. */
public final class ScaleSuite implements Suite {
  private static final int TIMES = 10;
  private static final double LINEAR = 11;

  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    Path large = data.repeatedLineitem(TIMES);
    if (bench.settings().rounds() == 0) {
      return;
    }
    List<String> command =
        Fork.java(
            List.of("-Xmx1g", "--enable-native-access=ALL-UNNAMED"),
            System.getProperty("java.class.path"),
            ScaleSuite.class,
            data.scratch("scaled.parquet"),
            data.smaller().lineitem(),
            data.lineitem(),
            large);
    double[] seconds = Fork.output(command).lines().mapToDouble(Double::parseDouble).toArray();
    bench
        .report()
        .table(
            "Ten times the rows, in a heap of 1 GB",
            List.of("Rows", "Conversion, CPU s", "Scan, CPU s"),
            List.of(
                List.of("lineitem", seconds[2], seconds[3]),
                List.of("ten times", seconds[4], seconds[5])));
    bench
        .report()
        .target("Ten times the rows, conversion", seconds[4] / seconds[2], atMost(LINEAR));
    bench.report().target("Ten times the rows, scan", seconds[5] / seconds[3], atMost(LINEAR));
  }

  /**
   * Takes a scratch path and some inputs, and prints the CPU seconds to convert and to scan each.
   * The first input is the warm-up.
   */
  public static void main(String[] arguments) throws Exception {
    Path output = Path.of(arguments[0]);
    WriteOptions compact = WriteOptions.DEFAULT.withLayout(Layout.COMPACT);
    for (String name : List.of(arguments).subList(1, arguments.length)) {
      Path input = Path.of(name);
      System.out.println(Timing.of(() -> Datasets.convert(input, output, compact), 0).cpuSeconds());
      try (InlayFile before = InlayFile.open(input);
          InlayFile after = InlayFile.open(output)) {
        if (before.rowCount() != after.rowCount()) {
          throw new IllegalStateException("the conversion of " + input + " lost rows");
        }
      }
      Work scan = () -> new InlayScan().scan(output, null);
      scan.run();
      System.out.println(Timing.of(scan, 1).cpuSeconds());
      Files.delete(output);
    }
  }
}
