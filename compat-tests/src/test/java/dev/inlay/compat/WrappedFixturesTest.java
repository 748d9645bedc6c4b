package dev.inlay.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.hadoop.InlayInputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.rewrite.ParquetRewriter;
import org.apache.parquet.hadoop.rewrite.RewriteOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The frozen files that wrap ROOT and LAS, as fixtures/README.md describes them. */
class WrappedFixturesTest {
  private static final Path FOLDER = Matrix.ROOT.resolve("fixtures/wrapped");

  @TempDir Path scratch;

  static List<Path> files() throws IOException {
    try (Stream<Path> all = Files.list(FOLDER)) {
      return all.filter(file -> file.toString().matches(".*\\.(wrapped|las)\\.parquet")).toList();
    }
  }

  @Test
  void noFixtureHasChangedOrGone() throws Exception {
    assertThat(FOLDER.resolve("SHA256SUMS")).hasContent(Fixtures.checksums(FOLDER));
  }

  @ParameterizedTest
  @MethodSource("files")
  void givesTheRecordsThatItsFormatsLibraryRead(Path fixture) throws IOException {
    String name = fixture.getFileName().toString().replaceFirst("\\..*", ".expected.parquet");
    Records records = Records.read(fixture);
    assertThat(records.rows()).hasSize(300).isEqualTo(Records.readWithStock(FOLDER.resolve(name)));
    assertThat(records.counters().sandboxPages()).isPositive();
    try (InlayFile file = InlayFile.open(fixture)) {
      assertThat(Verifier.verify(file).problems()).isEmpty();
    }
  }

  @Test
  void hadoopFindsAnOriginalWhoseNameNeedsEscaping() throws IOException {
    Path original = Files.copy(FOLDER.resolve("points.las"), scratch.resolve("a b%20#?.las"));
    Path sidecar = Files.copy(FOLDER.resolve("points.las.parquet"), Path.of(original + ".parquet"));
    assertThat(Records.read(sidecar).rows()).hasSize(300);
    assertThat(Records.read(scratch).rows()).hasSize(300);
    Files.delete(original);
    assertThatThrownBy(() -> Records.read(sidecar))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("is missing");
  }

  @Test
  void aJobOnOriginalsAndWrappedFilesGetsEachRowOnce() throws Exception {
    for (String name : List.of("points.las", "points.las.parquet", "points.wrapped.parquet")) {
      Files.copy(FOLDER.resolve(name), scratch.resolve(name));
    }
    Job job = Job.getInstance();
    FileInputFormat.addInputPath(job, Records.hadoop(scratch));
    FileInputFormat.setMaxInputSplitSize(job, 3000);
    var format = new InlayInputFormat<>(GroupReadSupport.class);
    var task = new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    int rows = 0;
    for (InputSplit split : format.getSplits(job)) {
      try (var reader = format.createRecordReader(split, task)) {
        reader.initialize(split, task);
        while (reader.nextKeyValue()) {
          rows++;
        }
      }
    }
    assertThat(rows).isEqualTo(600);
  }

  @Test
  void chunksThatAToolHasMovedSayWhatTheyLack() throws IOException {
    Path rewritten = scratch.resolve("rewritten.parquet");
    var input = Records.hadoop(FOLDER.resolve("points.wrapped.parquet"));
    try (var rewriter =
        new ParquetRewriter(
            new RewriteOptions.Builder(new Configuration(), input, Records.hadoop(rewritten))
                .build())) {
      rewriter.processBlocks();
    }
    assertThatThrownBy(() -> Records.read(rewritten))
        .hasStackTraceContaining("in a wrapped original, which this file lacks");
  }
}
