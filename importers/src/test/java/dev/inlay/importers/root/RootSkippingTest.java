package dev.inlay.importers.root;

import static dev.inlay.importers.root.SampleValues.each;
import static dev.inlay.importers.root.WrappedTree.sample;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.intColumn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignPage;
import dev.inlay.parquet.foreign.ForeignRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projections and filters leave baskets unread. */
class RootSkippingTest {
  private static final int ENTRIES = 500_000;

  @TempDir Path folder;
  private byte[] bytes;
  private WrappedTree wrapped;

  @BeforeEach
  void wrap() throws IOException {
    bytes = sample("sorted.root");
    wrapped = WrappedTree.of(folder, bytes, null);
  }

  @Test
  void aProjectionFetchesOnlyItsBranchesBaskets() throws IOException {
    long sidecarAlone = scan(scan -> scan.filter(eq(intColumn("run"), -1))).bytesRead();
    List<String> names = List.of("run", "other");
    for (int branch = 0; branch < names.size(); branch++) {
      String name = names.get(branch);
      long baskets = ranges(branch).stream().mapToLong(ForeignRange::length).sum();
      assertThat(scan(scan -> scan.columns(name)).bytesRead() - sidecarAlone).isEqualTo(baskets);
    }
  }

  @Test
  void aFilterOnASortedBranchSkipsThePagesOfEveryBranch() throws IOException {
    UnaryOperator<ScanBuilder> oneRun = scan -> scan.filter(eq(intColumn("run"), 262));
    assertThat(wrapped.read(oneRun))
        .isEqualTo(
            Map.of(
                "run",
                each(1000, i -> 262),
                "other",
                each(1000, i -> (double) ((262_000 + i) % 7))));
    ScanStats filtered = scan(oneRun);
    assertThat(filtered.rowsSkippedByPageIndex()).isGreaterThan(ENTRIES * 8 / 10);
    assertThat(filtered.sandboxPages()).isBetween(2L, 4L);
    assertThat(scan(scan -> scan).sandboxPages()).isGreaterThan(20);
  }

  @Test
  void aFilterOutsideTheStatisticsReadsNoBasket() throws IOException {
    ScanStats stats = scan(scan -> scan.filter(eq(intColumn("run"), 500)));
    assertThat(stats.rowsSkippedByStatistics()).isEqualTo(ENTRIES);
    assertThat(stats.sandboxPages()).isZero();
  }

  private ScanStats scan(UnaryOperator<ScanBuilder> request) throws IOException {
    try (InlayFile file = InlayFile.open(wrapped.sidecar());
        Scan scan = request.apply(file.scan()).build()) {
      scan.forEach(1, batch -> assertThat(batch.column(0).size()).isPositive());
      return scan.stats();
    }
  }

  private List<ForeignRange> ranges(int branch) throws IOException {
    var table = new RootImporter().open(ForeignFile.of("sorted.root", bytes), null);
    ForeignColumn column = table.columns().get(branch);
    List<ForeignRange> ranges = new ArrayList<>();
    for (ForeignPage page : column.chunk(0, 0, ENTRIES).pages()) {
      ranges.addAll(page.ranges());
    }
    return ranges;
  }
}
