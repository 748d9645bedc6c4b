package dev.inlay.benchmarks.suites;

import static dev.inlay.benchmarks.harness.Target.atMost;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.data.Form;
import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.readers.FullScan;
import dev.inlay.benchmarks.readers.InlayScan;
import dev.inlay.benchmarks.readers.ParquetJavaScan;
import dev.inlay.pages.Goal;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.InlayGroupWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileWriter.Mode;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;

/** Writes the records of each file in a folder. On small tables the search for encodings shows. */
public final class RewriteSuite implements Suite {
  private static final String DUAL = Form.DUAL.contender();
  private static final String COMPACT = Form.COMPACT.contender();
  private static final String SMALL = Form.SMALL.contender();
  private static final String STANDARD = Form.STANDARD.contender();
  private static final String STOCK = "parquet-java";

  private record Task(Contest contest, MessageType schema, List<Group> records, Path output) {
    void enter(String name, FullScan reader, Callable<ParquetWriter<Group>> opener) {
      contest.add(name, () -> reader.checksum(write(opener)), () -> write(opener));
    }

    private Path write(Callable<ParquetWriter<Group>> opener) throws Exception {
      try (ParquetWriter<Group> writer = opener.call()) {
        for (Group record : records) {
          writer.write(record);
        }
      }
      return output;
    }

    InlayGroupWriter.Builder inlay(Layout layout) {
      return InlayGroupWriter.builder(new LocalOutputFile(output))
          .withType(schema)
          .withLayout(layout)
          .withCompressionCodec(CompressionCodecName.ZSTD)
          .withWriteMode(Mode.OVERWRITE);
    }

    ParquetWriter<Group> stock() throws IOException {
      return ExampleParquetWriter.builder(new LocalOutputFile(output))
          .withType(schema)
          .withCompressionCodec(CompressionCodecName.ZSTD)
          .withWriteMode(Mode.OVERWRITE)
          .build();
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    List<List<?>> rows = new ArrayList<>();
    double worst = Double.NaN;
    for (Path file : bench.files()) {
      Results results = measure(bench, file, !rows.isEmpty());
      List<Object> row = new ArrayList<>(List.of(results.title(), results.cpu(STOCK) * 1e3));
      for (String contender : List.of(DUAL, COMPACT, SMALL, STANDARD)) {
        row.add(results.speedup(STOCK, contender));
      }
      double small = results.speedup(STOCK, SMALL);
      worst = rows.isEmpty() ? small : Math.max(worst, small);
      rows.add(row);
    }
    bench
        .report()
        .table(
            "Files in the folder: CPU time of writing against parquet-java",
            List.of("File", "parquet-java, ms", "Dual", "Compact", "Small", "Standard"),
            rows);
    bench.report().target("Folder, small: CPU time of writing, worst file", worst, atMost(10));
  }

  private static Results measure(Bench bench, Path file, boolean warm) throws Exception {
    Path baseline = bench.data().zstandard(file);
    Contest contest = bench.contest(file.getFileName().toString()).alreadyWarm(warm);
    Path output = bench.data().scratch("written.parquet");
    var task = new Task(contest, schema(baseline), records(baseline), output);
    var scan = new InlayScan();
    task.enter(DUAL, scan, task.inlay(Layout.DUAL)::build);
    task.enter(COMPACT, scan, task.inlay(Layout.COMPACT)::build);
    task.enter(SMALL, scan, task.inlay(Layout.COMPACT).withOptimize(Goal.SIZE)::build);
    task.enter(STANDARD, scan, task.inlay(Layout.STANDARD)::build);
    task.enter(STOCK, new ParquetJavaScan(), task::stock);
    return contest.run();
  }

  private static MessageType schema(Path file) throws IOException {
    try (InlayFile open = InlayFile.open(file)) {
      return open.schema().messageType();
    }
  }

  private static List<Group> records(Path file) throws IOException {
    List<Group> records = new ArrayList<>();
    try (var reader = InlayGroupReader.builder(new LocalInputFile(file)).build()) {
      for (Group record; (record = reader.read()) != null; ) {
        records.add(record);
      }
    }
    return records;
  }
}
