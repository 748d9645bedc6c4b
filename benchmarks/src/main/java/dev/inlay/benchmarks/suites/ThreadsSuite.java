package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.nio.file.Path;

/** Scan and conversion of lineitem on two threads against one, by elapsed time. */
public final class ThreadsSuite implements Suite {
  private static final String ONE = "one-thread";
  private static final String TWO = "two-threads";

  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    Contest scan = bench.contest("Scan of lineitem by threads");
    new InlayScan(1).enter(scan, ONE, () -> data.lineitem(Layout.COMPACT));
    new InlayScan(2).enter(scan, TWO, () -> data.lineitem(Layout.COMPACT));
    report(bench, "scan", bench.run(scan));

    data.lineitem();
    Contest convert = bench.contest("Conversion of lineitem by threads").once();
    enter(convert, ONE, 1, data);
    enter(convert, TWO, 2, data);
    report(bench, "conversion", bench.run(convert));
  }

  private static void enter(Contest contest, String name, int threads, Datasets data) {
    contest.add(
        name,
        () -> new InlayScan().checksum(convert(data.smaller(), threads)),
        () -> convert(data, threads));
  }

  private static Path convert(Datasets data, int threads) throws Exception {
    Path output = data.scratch("converted.parquet");
    Datasets.convert(
        data.lineitem(),
        output,
        WriteOptions.DEFAULT.withLayout(Layout.COMPACT).withThreads(threads));
    return output;
  }

  private static void report(Bench bench, String task, Results results) {
    double speedup = results.wall(ONE) / results.wall(TWO);
    bench.report().target("Two threads against one, " + task, speedup, atLeast(1.7));
  }
}
