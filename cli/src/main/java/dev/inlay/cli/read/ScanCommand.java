package dev.inlay.cli.read;

import com.sun.management.OperatingSystemMXBean;
import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.TablePaths;
import dev.inlay.cli.Text;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.rows.Figure;
import dev.inlay.cli.rows.Json;
import dev.inlay.cli.rows.JsonObject;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.ScanStats;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "scan", description = "Decodes files into flat buffers, and times it.")
final class ScanCommand implements Subcommand {
  private record Counts(
      ScanStats stats, int files, int filesRead, long rowsInSkippedFiles, long rowsDeleted) {}

  private record Pass(Counts counts, double seconds, double cpuSeconds) {}

  @Mixin private TablePaths paths = new TablePaths();
  @Mixin private Selection selection = new Selection();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each processor.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Opens and scans the files this many times. The first passes warm Java up.")
  private int repeat = 1;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Override
  public int run(Streams streams) throws IOException {
    UsageException.requireAtLeast("--threads", threads, 1);
    UsageException.requireAtLeast("--repeat", repeat, 1);
    ReadOptions options = reading.toReadOptions();
    TablePaths.Found files = paths.find(streams);
    boolean oneFile = files.isOneFile();
    List<Pass> passes = new ArrayList<>();
    while (passes.size() < repeat) {
      passes.add(time(files, options));
    }
    Pass fastest = Collections.min(passes, Comparator.comparingDouble(Pass::seconds));
    if (json) {
      Json.print(document(fastest, passes, oneFile), streams.out());
    } else {
      describe(fastest, passes.get(0), oneFile, streams);
    }
    return SUCCESS;
  }

  private Pass time(TablePaths.Found files, ReadOptions options) throws IOException {
    var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long cpuStart = system.getProcessCpuTime();
    long start = System.nanoTime();
    Counts counts = files.read(options, this::scan);
    return new Pass(
        counts, (System.nanoTime() - start) / 1e9, (system.getProcessCpuTime() - cpuStart) / 1e9);
  }

  private Counts scan(Table table) throws IOException {
    try (TableScan scan = selection.scan(table).build()) {
      // A batch is decoded in full before it is handed over.
      scan.forEach(threads, batch -> {});
      return new Counts(
          scan.stats(),
          table.files().size(),
          scan.filesRead(),
          scan.rowsInSkippedFiles(),
          scan.rowsDeleted());
    }
  }

  private static Map<String, Long> skippedRows(Counts counts, boolean oneFile) {
    ScanStats stats = counts.stats;
    Map<String, Long> stages = new LinkedHashMap<>();
    if (!oneFile) {
      stages.put("partitions", counts.rowsInSkippedFiles);
    }
    stages.put("statistics", stats.rowsSkippedByStatistics());
    stages.put("page_index", stats.rowsSkippedByPageIndex());
    stages.put("bloom_filters", stats.rowsSkippedByBloomFilters());
    stages.put("dictionaries", stats.rowsSkippedByDictionaries());
    stages.put("filter", stats.rowsSkippedByFilter());
    if (counts.rowsDeleted > 0) {
      stages.put("deletes", counts.rowsDeleted);
    }
    return stages;
  }

  private Object document(Pass fastest, List<Pass> passes, boolean oneFile) {
    Counts counts = fastest.counts;
    ScanStats stats = counts.stats;
    var document = new JsonObject();
    if (!oneFile) {
      document.with("files", counts.files).with("files_read", counts.filesRead);
    }
    return document
        .with("rows", stats.rows())
        .with("bytes_read", stats.bytesRead())
        .with("sandbox_pages", stats.sandboxPages())
        .with("standard_pages", stats.standardPages())
        .with("fallbacks", stats.fallbacks())
        .with("skipped_rows", skippedRows(counts, oneFile))
        .with("threads", threads)
        .with("seconds", fastest.seconds)
        .with("cpu_seconds", fastest.cpuSeconds)
        .with("passes", passes.stream().map(ScanCommand::times).toList());
  }

  private static Object times(Pass pass) {
    return new JsonObject().with("seconds", pass.seconds).with("cpu_seconds", pass.cpuSeconds);
  }

  private void describe(Pass fastest, Pass first, boolean oneFile, Streams streams)
      throws IOException {
    Counts counts = fastest.counts;
    ScanStats stats = counts.stats;
    streams.println(
        "%s in %s (%s of CPU, %s)"
            .formatted(
                Text.count(stats.rows(), "row"),
                Text.duration(fastest.seconds),
                Text.duration(fastest.cpuSeconds),
                Text.count(threads, "thread")));
    if (repeat > 1) {
      streams.println(
          "fastest of " + repeat + " passes; the first took " + Text.duration(first.seconds));
    }
    streams.println(
        "read %s%s: %s, %s, %s"
            .formatted(
                Text.size(stats.bytesRead()),
                oneFile
                    ? ""
                    : " from "
                        + Figure.count(counts.filesRead)
                        + " of "
                        + Text.count(counts.files, "file"),
                Text.count(stats.sandboxPages(), "sandbox page"),
                Text.count(stats.standardPages(), "standard page"),
                Text.count(stats.fallbacks(), "fallback")));
    for (Map.Entry<String, Long> stage : skippedRows(counts, oneFile).entrySet()) {
      if (stage.getValue() > 0) {
        streams.println(
            "skipped by %s: %s"
                .formatted(stage.getKey().replace('_', ' '), Text.count(stage.getValue(), "row")));
      }
    }
  }
}
