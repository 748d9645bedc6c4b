package dev.inlay.cli.read;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Samples;
import dev.inlay.cli.StockFile;
import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
  @TempDir Path before;
  @TempDir Path after;
  private Path standard;
  private Path dual;

  @BeforeEach
  void convert() throws IOException {
    standard = write(before.resolve("a.parquet"), 0.0);
    dual = Samples.convert(standard, after.resolve("a.parquet"), "dual");
  }

  private static Path write(Path path, double last) throws IOException {
    return StockFile.write(
        path, "required double x;", 100, (group, row) -> group.add(0, row < 99 ? row : last));
  }

  @Test
  void aSoundFileIsReportedWithItsPages() {
    assertThat(inlay("verify", dual, "--against", standard).succeeded().out())
        .containsPattern("ok: 100 rows, [1-9]\\d* sandbox pages?, [1-9]\\d* standard page")
        .contains("equal to " + standard);
  }

  @Test
  void filesThatDifferInOneBitAreNotEqual() throws IOException {
    Path other = write(before.resolve("b.parquet"), -0.0);

    assertThat(inlay("verify", dual, "--against", other).failed(1)).contains("column x", "row 99");
  }

  @Test
  void damageThatReadersFallBackFromIsReported() throws IOException {
    try (var file = InlayFile.open(dual)) {
      var chunk = file.describe().rowGroups().get(0).columns().get(0).embedded();
      Samples.damage(dual, chunk.offset() + chunk.length() - 1);
    }

    assertThat(inlay("cat", dual).succeeded().err()).contains("warning");
    assertThat(inlay("verify", dual).failed(1)).contains(dual.toString(), "column x");
  }

  @Test
  void aRefusedDecoderIsReported() {
    assertThat(inlay("verify", dual, "--decoders=none").failed(1)).contains("policy");
  }

  @Test
  void oneBadFileInAFolderDoesNotStopTheRest() throws IOException {
    Files.createFile(after.resolve("0.parquet"));
    Files.createFile(after.resolve("_SUCCESS"));
    var run = inlay("verify", after);

    assertThat(run.failed(1)).contains("0.parquet");
    assertThat(run.out()).contains("a.parquet: ok").endsWith("1 file ok, 1 failed\n");
  }

  @Test
  void filesInOtherFormatsAreLeftOutWithAWarning() throws IOException {
    Files.writeString(after.resolve("README.md"), "Notes");

    assertThat(inlay("verify", after).succeeded().err()).contains("left out 1 file", "README.md");
  }

  @Test
  void foldersMustHoldTheSameFiles() throws IOException {
    inlay("verify", after, "--against", before).succeeded();
    write(before.resolve("b.parquet"), 1);

    assertThat(inlay("verify", after, "--against", before).failed(1)).contains("b.parquet");
    assertThat(inlay("verify", before, "--against", after).failed(1)).contains("b.parquet");
    assertThat(inlay("verify", before, "--against", dual).failed(2)).contains("--against");
  }
}
