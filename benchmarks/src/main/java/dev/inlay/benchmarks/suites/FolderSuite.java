package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.readers.Hardwood;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Full scans of every Parquet file in a folder. */
public final class FolderSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    try (Stream<Path> files = Files.list(bench.folder())) {
      for (Path file : files.filter(each -> each.toString().endsWith(".parquet")).toList()) {
        Path baseline = bench.data().zstandard(file);
        Contest contest = bench.contest(file.getFileName().toString());
        new ParquetJavaScan().enter(contest, "parquet-java", () -> baseline);
        Hardwood.scan().ifPresent(scan -> scan.enter(contest, "hardwood", () -> baseline));
        bench.run(contest);
      }
    }
  }
}
