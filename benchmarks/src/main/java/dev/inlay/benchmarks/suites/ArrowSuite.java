package dev.inlay.benchmarks.suites;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.benchmarks.readers.ArrowBatches;
import dev.inlay.benchmarks.readers.Checksum;
import dev.inlay.benchmarks.readers.EmbeddedShare;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.Vortex;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** All of lineitem as Arrow batches off the heap. */
public final class ArrowSuite implements Suite {
  private static final String VORTEX = "vortex";

  @Override
  public void run(Bench bench) throws Exception {
    Datasets data = bench.data();
    try (var allocator = new RootAllocator()) {
      Contest contest = bench.contest("lineitem to Arrow");
      FullScan inlay = (file, checksum) -> read(file, allocator, checksum);
      for (Form form : bench.forms()) {
        inlay.enter(contest, form.contender(), () -> data.lineitem(form));
      }
      var vortex = new Vortex();
      vortex.enter(contest, VORTEX, () -> vortex.lineitem(data));
      Results results = bench.run(contest, VORTEX);
      bench
          .report()
          .target(
              "lineitem to Arrow: " + Form.COMPACT.contender() + " against Vortex",
              results.speedup(Form.COMPACT.contender(), VORTEX),
              Target.atLeast(1.8));
    }
  }

  private static void read(Path file, BufferAllocator allocator, @Nullable Checksum checksum)
      throws IOException {
    InlayArrowReader reader = InlayArrowReader.builder(file).build(allocator);
    ArrowBatches.drain(reader, checksum);
    if (checksum != null) {
      EmbeddedShare.of(file).require(reader.stats());
    }
  }
}
