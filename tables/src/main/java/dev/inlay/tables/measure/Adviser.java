package dev.inlay.tables.measure;

import static java.util.Objects.requireNonNull;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a sample in each {@link Rewrite} to a temporary folder, and measures each. */
public final class Adviser {
  private static final int MERGED_RUNS = 4;

  /** In the order of writing: a dual file's allowance depends on the others' sizes. */
  private static final List<Rewrite> DERIVED =
      List.of(Rewrite.RECOMPRESSED, Rewrite.COMPACT, Rewrite.DUAL, Rewrite.DUAL_RECOMPRESSED);

  private Adviser() {}

  /**
   * Samples at most {@code sampleRows} rows, and goes on timing scans for at least {@code seconds}
   * of CPU time.
   *
   * @param name what the advice and messages call the table
   */
  public static Advice advise(String name, Table table, int sampleRows, double seconds)
      throws IOException {
    if (table.rowCount() == 0) {
      throw new IOException(name + " has no rows to measure");
    }
    var input = new InputSizes(table);
    Path folder = Files.createTempDirectory("inlay-advise");
    // Deleted in reverse order, also when the user interrupts the run.
    folder.toFile().deleteOnExit();
    for (Rewrite rewrite : Rewrite.values()) {
      path(folder, rewrite).toFile().deleteOnExit();
    }
    Sampler.write(input, sampleRows, path(folder, Rewrite.STANDARD));
    Map<Rewrite, FileSummary> samples = rewriteSample(name, input, folder);
    return new Estimate(input, samples, time(samples.keySet(), folder, seconds))
        .advice(name, mergedSizes(input, folder));
  }

  /** Writes a few runs of the sample's rows, each as long as a merged file, in each layout. */
  private static Map<Layout, Long> mergedSizes(InputSizes input, Path folder) throws IOException {
    Map<Layout, Long> sizes = new EnumMap<>(Layout.class);
    if (input.totals.mergedFiles() == input.totals.files()) {
      return sizes;
    }
    Path merged = folder.resolve("merged.parquet");
    merged.toFile().deleteOnExit();
    try (InlayFile sample = InlayFile.open(path(folder, Rewrite.STANDARD))) {
      long fileRows = Math.max(1, input.table.rowCount() / input.totals.mergedFiles());
      long rows = Math.min(sample.rowCount(), fileRows);
      long runs = Math.min(MERGED_RUNS, sample.rowCount() / rows);
      for (Layout layout : Layout.values()) {
        double bytes = 0;
        for (int run = 0; run < runs; run++) {
          long first = sample.rowCount() / runs * run;
          Sampler.join(sample, first, rows, WriteOptions.DEFAULT.withLayout(layout), merged);
          bytes += Files.size(merged);
        }
        sizes.put(layout, Math.round(bytes / (runs * rows) * input.table.rowCount()));
      }
    }
    return sizes;
  }

  /** Leaves out the rewrites that would put Zstandard in place of Zstandard. */
  private static Map<Rewrite, FileSummary> rewriteSample(String name, InputSizes input, Path folder)
      throws IOException {
    Map<Rewrite, FileSummary> samples = new EnumMap<>(Rewrite.class);
    try (InlayFile standard = InlayFile.open(path(folder, Rewrite.STANDARD))) {
      var summary = new FileSummary(name, standard);
      samples.put(Rewrite.STANDARD, summary);
      boolean zstandard =
          summary.columns().stream().allMatch(column -> column.codecs().equals(List.of("zstd")));
      for (Rewrite rewrite : DERIVED) {
        if (!(zstandard && rewrite.recompresses())) {
          Sampler.convert(standard, options(rewrite, input, samples), path(folder, rewrite));
          try (InlayFile file = InlayFile.open(path(folder, rewrite))) {
            samples.put(rewrite, new FileSummary(name, file));
          }
        }
      }
    }
    return samples;
  }

  private static WriteOptions options(
      Rewrite rewrite, InputSizes input, Map<Rewrite, FileSummary> written) {
    if (rewrite.layout() != Layout.DUAL) {
      return rewrite.options();
    }
    double present = requireNonNull(written.get(Rewrite.STANDARD)).standardBytes();
    double shrunkTo =
        requireNonNull(written.get(rewrite.standardPages())).standardBytes() / present;
    FileSummary compact = requireNonNull(written.get(Rewrite.COMPACT));
    return input.areEmbeddedWhole(compact.embeddedBytes() / present, compact.decoderBytes())
        ? rewrite.options().withEmbedAll()
        : rewrite.options().withOverhead(input.overhead(shrunkTo, compact.decoderBytes()));
  }

  /** A dual file has no pages that the others lack, so it is not timed. */
  private static Map<Rewrite, double[]> time(Set<Rewrite> written, Path folder, double budget)
      throws IOException {
    List<Rewrite> timed = written.stream().filter(each -> each.layout() != Layout.DUAL).toList();
    List<InlayFile> files = new ArrayList<>();
    try {
      for (Rewrite rewrite : timed) {
        files.add(InlayFile.open(path(folder, rewrite)));
      }
      double[][] fastest = ScanTimer.measure(files, budget);
      Map<Rewrite, double[]> seconds = new EnumMap<>(Rewrite.class);
      timed.forEach(rewrite -> seconds.put(rewrite, fastest[timed.indexOf(rewrite)]));
      return seconds;
    } finally {
      for (InlayFile file : files) {
        file.close();
      }
    }
  }

  private static Path path(Path folder, Rewrite rewrite) {
    return folder.resolve(rewrite + ".parquet");
  }
}
