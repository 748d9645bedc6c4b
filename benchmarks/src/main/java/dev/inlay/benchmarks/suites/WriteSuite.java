package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.data.RowsInMemory;
import dev.inlay.benchmarks.data.RowsInMemory.Row;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import dev.inlay.pages.Goal;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.InlayParquetWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileWriter.Mode;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.OutputFile;

/** Writes lineitem record by record. Inlay's time includes verifying each page in the sandbox. */
public final class WriteSuite implements Suite {
  private static final String DUAL = Form.DUAL.contender();
  private static final String COMPACT = Form.COMPACT.contender();
  private static final String SMALL = Form.SMALL.contender();
  private static final String EMBED_ALL = DUAL + "-all";
  private static final String STOCK = "parquet-java";

  @FunctionalInterface
  private interface Opener {
    ParquetWriter<Row> open(OutputFile file) throws IOException;
  }

  private record Task(Contest contest, RowsInMemory few, RowsInMemory all, Path output) {
    void enter(String name, FullScan reader, Opener opener) {
      contest.add(
          name,
          () -> {
            few.writeTo(opener.open(new LocalOutputFile(output)));
            return reader.checksum(output);
          },
          () -> all.writeTo(opener.open(new LocalOutputFile(output))));
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    var task =
        new Task(
            bench.contest("Writing lineitem"),
            new RowsInMemory(bench.data().smaller().lineitem()),
            new RowsInMemory(bench.data().lineitem()),
            bench.data().scratch("written.parquet"));
    var scan = new InlayScan();
    task.enter(DUAL, scan, file -> inlay(file).build());
    task.enter(COMPACT, scan, file -> inlay(file).withLayout(Layout.COMPACT).build());
    task.enter(
        SMALL,
        scan,
        file -> inlay(file).withLayout(Layout.COMPACT).withOptimize(Goal.SIZE).build());
    task.enter(EMBED_ALL, scan, file -> inlay(file).withEmbedAll().build());
    task.enter(
        Form.STANDARD.contender(), scan, file -> inlay(file).withLayout(Layout.STANDARD).build());
    task.enter(STOCK, new ParquetJavaScan(), WriteSuite::stock);
    Results results = bench.run(task.contest(), STOCK);

    target(bench, results, DUAL, 1.35);
    target(bench, results, COMPACT, 1.5);
    target(bench, results, SMALL, 10);
    target(bench, results, EMBED_ALL, 2.3);
  }

  private static void target(Bench bench, Results results, String ours, double most) {
    String measure = "Writing: CPU time of " + ours + " against " + STOCK;
    bench.report().target(measure, results.cpu(ours) / results.cpu(STOCK), atMost(most));
  }

  private static InlayParquetWriter.SupportBuilder<Row> inlay(OutputFile file) {
    return InlayParquetWriter.builder(new RowsInMemory.Support(), file)
        .withCompressionCodec(CompressionCodecName.ZSTD)
        .withWriteMode(Mode.OVERWRITE);
  }

  private static ParquetWriter<Row> stock(OutputFile file) throws IOException {
    return new StockBuilder(file)
        .withCompressionCodec(CompressionCodecName.ZSTD)
        .withWriteMode(Mode.OVERWRITE)
        .build();
  }

  private static final class StockBuilder extends ParquetWriter.Builder<Row, StockBuilder> {
    StockBuilder(OutputFile file) {
      super(file);
    }

    @Override
    protected StockBuilder self() {
      return this;
    }

    @Override
    protected WriteSupport<Row> getWriteSupport(Configuration configuration) {
      return new RowsInMemory.Support();
    }
  }
}
