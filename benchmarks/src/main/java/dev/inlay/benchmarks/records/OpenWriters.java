package dev.inlay.benchmarks.records;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.data.Lineitem;
import dev.inlay.benchmarks.harness.Target;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.InlayGroupWriter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** The heap that 200 open writers of lineitem hold after a collection, as their row groups fill. */
public final class OpenWriters {
  private static final int WRITERS = 200;

  /**
   * Rows in each writer; a scale factor below 1 takes fewer steps. The last two come just after the
   * stock writer has finished a page, when it holds least.
   */
  private static final List<Integer> STEPS = List.of(100, 1000, 5000, 21_000, 41_000);

  private OpenWriters() {}

  public static void run(Bench bench) throws Exception {
    if (!bench.settings().includes("heap-stock") || bench.settings().rounds() == 0) {
      return;
    }
    List<Group> rows =
        firstRows(
            bench.data().lineitem(),
            (int) (STEPS.get(STEPS.size() - 1) * Math.min(1, bench.data().scale())));
    List<Long> stock =
        heaps(rows, () -> ExampleParquetWriter.builder(new Discarded()).withType(Lineitem.SCHEMA));
    List<List<String>> table = new ArrayList<>(List.of(line("heap-stock", stock)));
    for (Layout layout : List.of(Layout.DUAL, Layout.COMPACT)) {
      String name = "heap-" + layout.name().toLowerCase(Locale.ROOT);
      if (bench.settings().includes(name)) {
        List<Long> ours =
            heaps(
                rows,
                () ->
                    InlayGroupWriter.builder(new Discarded())
                        .withType(Lineitem.SCHEMA)
                        .withLayout(layout));
        table.add(line(name, ours));
        double worst = 0;
        for (int step = 0; step < ours.size(); step++) {
          worst = Math.max(worst, (double) ours.get(step) / stock.get(step));
        }
        bench
            .report()
            .target(name + ": heap against parquet-java, at worst", worst, Target.atMost(2));
      }
    }
    List<String> header = new ArrayList<>(List.of("Rows in each"));
    STEPS.subList(0, stock.size()).forEach(step -> header.add(step.toString()));
    bench.report().table("Heap of " + WRITERS + " open writers, MB", header, table);
  }

  private static List<Long> heaps(
      List<Group> rows, Supplier<ParquetWriter.Builder<Group, ?>> builders)
      throws IOException, InterruptedException {
    var configuration = new Configuration();
    long before = liveBytes();
    List<ParquetWriter<Group>> writers = new ArrayList<>();
    for (int i = 0; i < WRITERS; i++) {
      writers.add(
          builders
              .get()
              .withConf(configuration)
              .withCompressionCodec(CompressionCodecName.ZSTD)
              .build());
    }
    List<Long> heaps = new ArrayList<>();
    int written = 0;
    try {
      for (int step : STEPS) {
        if (step <= rows.size()) {
          for (ParquetWriter<Group> writer : writers) {
            for (Group row : rows.subList(written, step)) {
              writer.write(row);
            }
          }
          written = step;
          heaps.add(liveBytes() - before);
        }
      }
    } finally {
      Reference.reachabilityFence(writers);
    }
    return heaps;
  }

  private static List<Group> firstRows(Path lineitem, int count) throws IOException {
    List<Group> rows = new ArrayList<>();
    try (ParquetReader<Group> reader =
        InlayGroupReader.builder(new LocalInputFile(lineitem)).build()) {
      while (rows.size() < count) {
        rows.add(Objects.requireNonNull(reader.read()));
      }
    }
    return rows;
  }

  /** Collects twice, since what finalizers hold is freed only after they have run. */
  private static long liveBytes() throws InterruptedException {
    System.gc();
    Thread.sleep(300);
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static List<String> line(String name, List<Long> heaps) {
    List<String> cells = new ArrayList<>(List.of(name));
    heaps.forEach(bytes -> cells.add(Long.toString(Math.round(bytes / 1e6))));
    return cells;
  }

  /** Holds nothing, so the writers need not be closed. */
  private static final class Discarded extends PositionOutputStream implements OutputFile {
    private long position;

    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) {
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      position += length;
    }
  }
}
