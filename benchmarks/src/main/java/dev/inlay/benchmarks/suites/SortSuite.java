package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Timing;
import dev.inlay.benchmarks.harness.Work;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.convert.SortKey;
import dev.inlay.tables.files.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.filter2.predicate.FilterApi;

/** Sorts ten times lineitem in a JVM with a heap of 1 GB, beside converting it as it is. */
public final class SortSuite implements Suite {
  private static final int TIMES = 10;
  private static final String KEY = "l_partkey";

  @Override
  public void run(Bench bench) throws Exception {
    Path large = bench.data().repeatedLineitem(TIMES);
    if (bench.settings().rounds() == 0) {
      return;
    }
    List<String> command =
        Fork.java(
            List.of("-Xmx1g", "--enable-native-access=ALL-UNNAMED"),
            System.getProperty("java.class.path"),
            SortSuite.class,
            bench.data().scratch("sorted.parquet"),
            large);
    double[] found = Fork.output(command).lines().mapToDouble(Double::parseDouble).toArray();
    if (found[2] != found[6] || found[3] != found[7] || found[3] == 0) {
      throw new IllegalStateException("the sorted file has other rows");
    }
    bench
        .report()
        .table(
            "Ten times the rows, to compact in a heap of 1 GB",
            List.of("Order", "Conversion, CPU s", "One " + KEY + ", MB read"),
            List.of(
                List.of("as it is", found[0], found[1]), List.of("by " + KEY, found[4], found[5])));
  }

  /**
   * Takes a scratch path and an input. For each order it prints the conversion's CPU seconds, the
   * megabytes that a lookup reads, the file's rows and the lookup's.
   */
  public static void main(String[] arguments) throws Exception {
    Location output = Location.of(arguments[0]);
    var plain =
        new FileConverter(
            WriteOptions.DEFAULT.withLayout(Layout.COMPACT), ReadOptions.DEFAULT, List.of());
    for (FileConverter converter : List.of(plain, plain.withSortBy(List.of(SortKey.parse(KEY))))) {
      Work convert = () -> converter.convert(Location.of(arguments[1]), output, true, share -> {});
      System.out.println(Timing.of(convert, 0).cpuSeconds());
      try (InlayFile file = output.open(ReadOptions.DEFAULT.withStrict(true));
          Scan scan = file.scan().filter(FilterApi.eq(FilterApi.longColumn(KEY), 777L)).build()) {
        scan.forEach(1, batch -> InlayScan.consume(batch, null));
        System.out.println(scan.stats().bytesRead() / 1e6);
        System.out.println(file.rowCount());
        System.out.println(scan.stats().rows());
      }
    }
    Files.delete(Path.of(arguments[0]));
  }
}
