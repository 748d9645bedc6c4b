package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.RowsInMemory;
import dev.inlay.benchmarks.data.RowsInMemory.Row;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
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
            bench.contest("Writing lineitem").once(),
            new RowsInMemory(bench.data().smaller().lineitem()),
            new RowsInMemory(bench.data().lineitem()),
            bench.data().scratch("written.parquet"));
    task.enter("compact", new InlayScan(), file -> inlay(file, Layout.COMPACT));
    task.enter("dual", new InlayScan(), file -> inlay(file, Layout.DUAL));
    task.enter("parquet-java", new ParquetJavaScan(), WriteSuite::stock);
    Results results = bench.run(task.contest());

    double baseline = results.cpu("parquet-java");
    String measure = " write CPU against parquet-java Zstandard";
    bench.report().target("Compact" + measure, results.cpu("compact") / baseline, atMost(1.5));
    bench.report().target("Dual" + measure, results.cpu("dual") / baseline, atMost(2.3));
  }

  private static ParquetWriter<Row> inlay(OutputFile file, Layout layout) throws IOException {
    return InlayParquetWriter.builder(new RowsInMemory.Support(), file)
        .withLayout(layout)
        .withCompressionCodec(CompressionCodecName.ZSTD)
        .withWriteMode(Mode.OVERWRITE)
        .build();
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
