package dev.inlay.benchmarks.suites;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.benchmarks.readers.ArrowBatches;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.Vortex;
import dev.inlay.parquet.Layout;
import org.apache.arrow.memory.RootAllocator;

/** All of lineitem as Arrow batches off the heap. */
public final class ArrowSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    try (var allocator = new RootAllocator()) {
      Contest contest = bench.contest("lineitem to Arrow");
      FullScan inlay =
          (file, checksum) ->
              ArrowBatches.drain(InlayArrowReader.builder(file).build(allocator), checksum);
      inlay.enter(contest, "inlay", () -> data.lineitem(Layout.COMPACT));
      var vortex = new Vortex();
      vortex.enter(contest, "vortex", () -> vortex.lineitem(data));
      Results results = bench.run(contest);
      bench
          .report()
          .target(
              "lineitem to Arrow, speed against Vortex",
              results.speedup("inlay", "vortex"),
              Target.atLeast(1));
    }
  }
}
