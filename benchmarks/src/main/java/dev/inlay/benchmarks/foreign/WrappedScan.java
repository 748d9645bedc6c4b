package dev.inlay.benchmarks.foreign;

import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.readers.Checksum;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A scan of every column of a wrapped file, on one thread, from opening it to closing it.
 *
 * @param keepsArrays whether it copies each batch and holds all until the end, as the peers do
 */
public record WrappedScan(
    Path path, Function<InlayFile, ScanBuilder> request, boolean keepsArrays) {
  public void enter(Contest contest, String contender) {
    contest.add(contender, this::answer, () -> run(null));
  }

  private String answer() throws IOException {
    var checksum = new Checksum();
    run(checksum);
    return checksum.value();
  }

  private List<ColumnVector> run(@Nullable Checksum checksum) throws IOException {
    List<ColumnVector> arrays = new ArrayList<>();
    try (InlayFile file = InlayFile.open(path);
        Scan scan = request.apply(file).build()) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        InlayScan.consume(batch, checksum);
        for (int column = 0; keepsArrays && column < batch.columns().size(); column++) {
          arrays.add(batch.column(column).copy());
        }
      }
      if (scan.stats().sandboxPages() == 0 || scan.stats().standardPages() > 0) {
        throw new IllegalStateException(path + " was not read in the sandbox: " + scan.stats());
      }
    }
    return arrays;
  }
}
