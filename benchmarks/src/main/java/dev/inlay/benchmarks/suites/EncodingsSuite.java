package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.InlayScan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the encodings for particular content gain on each file in a folder, over the cascade. */
public final class EncodingsSuite implements Suite {
  private static final String FOUND = Form.COMPACT.contender();
  private static final String CONTROL = "inlay-cascade";

  @Override
  public void run(Bench bench) throws Exception {
    var scan = new InlayScan();
    List<List<?>> rows = new ArrayList<>();
    for (Path file : bench.files()) {
      Path baseline = bench.data().zstandard(file);
      Path found = bench.data().inForm(baseline, Form.COMPACT);
      Path control = bench.data().withEncoding(baseline, "cascade");
      Contest contest = bench.contest(file.getFileName().toString());
      scan.enter(contest, FOUND, () -> found);
      scan.enter(contest, CONTROL, () -> control);
      Results results = contest.run();
      rows.add(
          List.of(
              results.title(),
              Files.size(control) / 1e3,
              (double) Files.size(found) / Files.size(control),
              results.speedup(CONTROL, FOUND)));
    }
    bench
        .report()
        .table(
            "Compact files against those with the cascade alone",
            List.of("File", "Cascade, kB", "Size", "Scan time"),
            rows);
  }
}
