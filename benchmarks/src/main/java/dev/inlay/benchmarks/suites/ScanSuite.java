package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.readers.DuckDb;
import dev.inlay.benchmarks.readers.Hardwood;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import dev.inlay.benchmarks.readers.Vortex;

/** A full scan of lineitem through every reader. */
public final class ScanSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    try (var duckDb = new DuckDb()) {
      Contest contest = bench.contest("Full scan of lineitem");
      new ParquetJavaScan().enter(contest, "parquet-java", data::lineitem);
      Hardwood.scan().ifPresent(scan -> scan.enter(contest, "hardwood", data::lineitem));
      duckDb.enter(contest, "duckdb", data::lineitem);
      var vortex = new Vortex();
      vortex.enter(contest, "vortex", () -> vortex.lineitem(data));
      bench.run(contest);
    }
  }
}
