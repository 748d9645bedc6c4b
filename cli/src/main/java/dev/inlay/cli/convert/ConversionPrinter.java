package dev.inlay.cli.convert;

import dev.inlay.cli.Failures;
import dev.inlay.cli.ParquetFiles;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.convert.ConvertedFile;
import dev.inlay.tables.convert.TreeConversion;
import dev.inlay.tables.convert.TreeListener;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that a conversion prints. Thread-safe. */
final class ConversionPrinter implements TreeListener, AutoCloseable {
  private static final String COMPACT_NOTICE =
      "note: only Inlay can read a compact file's embedded columns; other readers fail on them."
          + " The default layout, dual, works everywhere.";

  // Files that are this many and this small, and that grow by more than this, are better merged.
  private static final int MANY_FILES = 10;
  private static final long SMALL_FILE_BYTES = 1_000_000;
  private static final double MOST_GROWTH = 1.3;

  private final Streams streams;
  private final Layout layout;
  private final int threads;
  private final boolean merges;
  private final Progress progress;
  private final Set<Map<String, String>> schemasShown = new HashSet<>();
  private final Map<Set<String>, ConvertedFile> firstWithColumns = new HashMap<>();
  private long converted;
  private long written;
  private long upToDate;
  private long failed;
  private long rows;
  private long inputBytes;
  private long outputBytes;
  private @Nullable IOException unprintable;

  ConversionPrinter(Streams streams, TreeConversion conversion) {
    WriteOptions options = conversion.converter().writing();
    this.merges = conversion.mergedBytes().isPresent();
    this.streams = streams;
    this.layout = options.layout();
    this.threads = options.threads();
    this.progress = new Progress(streams);
  }

  Progress progress() {
    return progress;
  }

  /** The whole report for a single file. */
  synchronized void single(ConvertedFile file) throws IOException {
    describe(file, "");
    print(file.input() + " -> " + file.output());
    finish(totals());
  }

  @Override
  public void advanced(long bytes, long totalBytes) {
    progress.advance(bytes, totalBytes);
  }

  @Override
  public synchronized void converted(ConvertedFile file) {
    if (!file.types().isEmpty() && !schemasShown.contains(file.types())) {
      print(file.input() + " -> " + file.output());
    }
    describe(file, file.input() + ": ");
  }

  @Override
  public synchronized void upToDate(Location output) {
    upToDate++;
  }

  @Override
  public synchronized void failed(Location input, Throwable failure) {
    failed++;
    synchronized (progress) {
      progress.erase();
      streams.error(ParquetFiles.describe(input, message(failure)));
    }
  }

  @Override
  public synchronized void deleted(Location output) {
    print("deleted " + output + ", whose input is gone");
  }

  @Override
  public synchronized void spared(Location output, String reason) {
    print("note: kept " + output + ": " + reason);
  }

  String message(Throwable failure) {
    if (!(failure instanceof OutOfMemoryError)) {
      return Failures.message(failure);
    }
    String cause = String.valueOf(failure.getMessage());
    return cause.matches("Java heap space.*|GC overhead.*")
        ? outOfMemory(Runtime.getRuntime().maxMemory(), threads)
        : "out of memory: " + cause;
  }

  static String outOfMemory(long heapBytes, int threads) {
    long twiceInGib = (heapBytes >> 29) + 1;
    return "out of memory in a heap of %s; use %sa larger heap, as in INLAY_JAVA_OPTS=-Xmx%dg"
        .formatted(
            Text.size(heapBytes), threads > 1 ? "fewer threads (--threads) or " : "", twiceInGib);
  }

  /** The closing lines for many files. Returns its argument. */
  boolean summary(boolean succeeded) throws IOException {
    return summary(succeeded, "--merge, into another folder, joins them.");
  }

  /** The same for a table whose files are not ours to merge. */
  boolean tableSummary(boolean succeeded) throws IOException {
    return summary(succeeded, "Compact the table with its engine, and convert it again.");
  }

  private synchronized boolean summary(boolean succeeded, String howToJoin) throws IOException {
    String counts =
        "%s converted%s, %d skipped as up to date, %d failed"
            .formatted(
                Text.count(converted, "file"), merges ? " into " + written : "", upToDate, failed);
    finish(converted == 0 ? counts : counts + "; " + totals());
    if (!merges
        && converted >= MANY_FILES
        && inputBytes < converted * SMALL_FILE_BYTES
        && outputBytes > inputBytes * MOST_GROWTH) {
      print("note: these files are too small to pay for a decoder and an index each. " + howToJoin);
    }
    return succeeded;
  }

  private void describe(ConvertedFile file, String prefix) {
    converted += file.inputCount();
    written++;
    rows += file.rows();
    inputBytes += file.inputBytes();
    outputBytes += file.outputBytes();
    List<String> notes = new ArrayList<>(file.notes());
    Map<String, String> types = file.types();
    if (schemasShown.add(types)) {
      int width = types.keySet().stream().mapToInt(String::length).max().orElse(0);
      types.forEach(
          (name, type) -> print("  " + name + " ".repeat(width - name.length() + 2) + type));
      ConvertedFile sibling = firstWithColumns.computeIfAbsent(types.keySet(), names -> file);
      sibling
          .types()
          .forEach(
              (name, type) -> {
                if (!type.equals(types.get(name))) {
                  notes.add(
                      "%s is %s here but %s in %s; --type gives all files the same"
                          .formatted(name, types.get(name), type, sibling.input()));
                }
              });
    }
    notes.forEach(note -> print("note: " + prefix + note));
  }

  private String totals() {
    return String.format(
        Locale.ROOT,
        "%s, %s before, %s after (%.2f times), %s layout, in %s",
        Text.count(rows, "row"),
        Text.size(inputBytes),
        Text.size(outputBytes),
        (double) outputBytes / inputBytes,
        layout.name().toLowerCase(Locale.ROOT),
        Text.duration(progress.elapsedSeconds()));
  }

  private void finish(String line) throws IOException {
    print(line);
    if (layout == Layout.COMPACT && converted > 0) {
      print(COMPACT_NOTICE);
    }
    if (unprintable != null && failed == 0) {
      throw unprintable;
    }
  }

  /** The conversion goes on even if nobody is listening any more. */
  private void print(String line) {
    synchronized (progress) {
      progress.erase();
      try {
        streams.println(line);
      } catch (IOException e) {
        unprintable = e;
      }
    }
  }

  @Override
  public void close() {
    progress.erase();
  }
}
