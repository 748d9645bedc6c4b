package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atLeast;
import static dev.inlay.benchmarks.harness.Target.atMost;
import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.doubleColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.gtEq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.foreign.ForeignInput;
import dev.inlay.benchmarks.foreign.PeerProcess;
import dev.inlay.benchmarks.foreign.WrappedScan;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Timing;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** Wrapped ROOT and LAS files against uproot and laspy. */
public final class ForeignSuite implements Suite {
  private static final double MEGABYTE = 1 << 20;

  /** The hundredth of the rows that starts in the middle. */
  private record Band(Column column, boolean isDouble, long low, long high) {
    static Band of(Path path, String name) throws IOException {
      try (InlayFile file = InlayFile.open(path)) {
        Column column = file.schema().resolve(name).get(0);
        boolean isDouble = column.type().physical() == PhysicalType.DOUBLE;
        ColumnVector max = Objects.requireNonNull(file.max(column));
        long last = isDouble ? (long) max.getDouble(0) : max.getLong(0);
        return new Band(column, isDouble, last / 2, last / 2 + last / 100);
      }
    }

    ScanBuilder pruned(InlayFile file) {
      var doubles = doubleColumn(column.name());
      var longs = longColumn(column.name());
      return file.scan()
          .filter(
              isDouble
                  ? and(gtEq(doubles, (double) low), lt(doubles, (double) high))
                  : and(gtEq(longs, low), lt(longs, high)));
    }

    /** Statistics cannot answer a test of the caller's own. */
    ScanBuilder unpruned(InlayFile file) {
      return file.scan().filter(RowFilter.test(column, this::holds));
    }

    private boolean holds(ColumnVector vector, int slot) {
      long value = isDouble ? (long) vector.getDouble(slot) : vector.getLong(slot);
      return value >= low && value < high;
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    List<List<?>> wraps = new ArrayList<>();
    for (ForeignInput input : ForeignInput.values()) {
      if (bench.settings().includes(input.contender("inlay"))) {
        Path original = input.file(bench.data());
        wraps.add(wrap(bench, input, original));
        Band band = Band.of(sidecar(original), input.clusteredColumn());
        try (PeerProcess peer = input.peer(bench.data(), band.low(), band.high())) {
          scan(bench, input, sidecar(original), peer);
          filter(bench, input, sidecar(original), peer, band);
        }
      }
    }
    List<String> header =
        List.of("File", "Original, MB", "Beside it, kB", "Wrapping, CPU s", "Elapsed, s");
    bench.report().table("Wrapping, in a fresh JVM with a heap of 512 MB", header, wraps);
  }

  private static List<?> wrap(Bench bench, ForeignInput input, Path original) throws Exception {
    List<String> command =
        Fork.java(
            List.of("-Xmx512m", "--enable-native-access=ALL-UNNAMED"),
            System.getProperty("java.class.path"),
            ForeignSuite.class,
            input.name(),
            original);
    double[] seconds = Fork.output(command).lines().mapToDouble(Double::parseDouble).toArray();
    double size = (double) Files.size(original);
    double beside = (double) Files.size(sidecar(original));
    bench.report().target(input.title() + ": the file beside, %", 100 * beside / size, atMost(2));
    return List.of(input.title(), size / MEGABYTE, beside / 1024, seconds[0], seconds[1]);
  }

  private static void scan(Bench bench, ForeignInput input, Path wrapped, PeerProcess peer)
      throws Exception {
    String inlay = input.contender("inlay");
    String library = input.contender(input.library());
    Contest contest = contest(bench, input, "every field");
    peer.enter(contest, library, input.library() + "-scan");
    new WrappedScan(wrapped, InlayFile::scan, true).enter(contest, inlay);
    new WrappedScan(wrapped, InlayFile::scan, false).enter(contest, input.contender("batches"));
    Results results = bench.run(contest, library);
    bench
        .report()
        .target(
            "%s: time of a full scan over %s's".formatted(input.title(), input.library()),
            results.speedup(library, inlay),
            atMost(input == ForeignInput.LAS ? 3 : 2));
  }

  private static void filter(
      Bench bench, ForeignInput input, Path wrapped, PeerProcess peer, Band band) throws Exception {
    String inlay = input.contender("inlay");
    String library = input.contender(input.library());
    Contest contest = contest(bench, input, "every field of 1% of the rows").alreadyWarm(true);
    peer.enter(contest, library, input.library() + "-filter");
    if (input != ForeignInput.LAS) {
      peer.enter(contest, input.contender("range"), "uproot-range");
    }
    new WrappedScan(wrapped, band::pruned, true).enter(contest, inlay);
    new WrappedScan(wrapped, band::unpruned, true).enter(contest, input.contender("unpruned"));
    Results results = bench.run(contest, library);
    bench
        .report()
        .target(
            "%s: speed of a filter against %s".formatted(input.title(), input.library()),
            results.speedup(inlay, library),
            atLeast(5));
  }

  /** LZMA takes many seconds to read. */
  private static Contest contest(Bench bench, ForeignInput input, String task) {
    Contest contest = bench.contest(input.title() + ": " + task);
    return input == ForeignInput.LZMA ? contest.once() : contest;
  }

  private static Path sidecar(Path original) {
    return Path.of(original + WrapOptions.SIDECAR_SUFFIX);
  }

  /** Takes an input's name and its file. Wraps it, and prints the CPU and elapsed seconds. */
  public static void main(String[] arguments) throws Exception {
    Path original = Path.of(arguments[1]);
    Files.deleteIfExists(sidecar(original));
    Timing timing =
        Timing.of(
            () ->
                Wrapper.wrap(
                    ForeignInput.valueOf(arguments[0]).importer(),
                    new LocalInputFile(original),
                    new LocalOutputFile(sidecar(original)),
                    WrapOptions.DEFAULT.withBeside(true)),
            0);
    System.out.println(timing.cpuSeconds());
    System.out.println(timing.wallSeconds());
  }
}
