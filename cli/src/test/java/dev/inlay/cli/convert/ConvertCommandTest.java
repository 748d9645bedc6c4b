package dev.inlay.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.cli.Run;
import dev.inlay.cli.Text;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertCommandTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("inlay.root"), "fixtures", "sample.parquet");

  @TempDir Path folder;
  private Path output;

  @BeforeEach
  void nameTheOutput() {
    output = folder.resolve("out.parquet");
  }

  @Test
  void writesDualByDefaultAndPrintsBothSizes() throws IOException {
    Run run = convert().succeeded();
    assertThat(run.out())
        .contains(
            Text.size(Files.size(SAMPLE)) + " before", Text.size(Files.size(output)) + " after")
        .doesNotContain("note:");
    assertThat(run.err()).isEmpty();
    assertThat(inspect().get("layout").asText()).isEqualTo("dual");
    JsonNode scan = Run.inlay("scan", output, "--json", "--strict").succeeded().json();
    assertThat(scan.get("sandbox_pages").asLong()).isPositive();
    assertThat(Files.size(output)).isLessThanOrEqualTo(Files.size(SAMPLE) + 64_000);
    Run.inlay("verify", output, "--against", SAMPLE).succeeded();
  }

  @Test
  void theOverheadRunsFromNoCopyToAll() throws IOException {
    convert("--overhead", "all").succeeded();
    JsonNode scan = Run.inlay("scan", output, "--json", "--strict").succeeded().json();
    assertThat(scan.get("sandbox_pages").asLong()).isPositive();
    assertThat(scan.get("standard_pages").asLong()).isZero();

    convert("--overhead", "0", "--force").succeeded();
    assertThat(inspect().get("decoders")).isEmpty();
    Run.inlay("verify", output, "--against", SAMPLE).succeeded();
  }

  @Test
  void refusesAnOverheadThatIsNoPercentageOrHasNoDualLayout() {
    assertThat(convert("--overhead", "1.3").failed(2)).contains("--overhead", "whole percentage");
    assertThat(convert("--overhead", "all", "--layout", "compact").failed(2))
        .contains("--overhead needs the dual layout");
    assertThat(output).doesNotExist();
  }

  @Test
  void optimizingForSizeGivesASmallerFileWithTheSameRows() throws IOException {
    convert("--layout", "compact").succeeded();
    long usual = Files.size(output);
    convert("--layout", "compact", "--optimize", "size", "--force").succeeded();

    assertThat(Files.size(output)).isLessThan(usual);
    Run.inlay("verify", output, "--against", SAMPLE).succeeded();
    assertThat(convert("--optimize", "tiny").failed(2)).contains("--optimize", "tiny");
  }

  @Test
  void saysThatACompactFileNeedsInlayAndConvertsItBack() throws IOException {
    assertThat(convert("--layout", "compact").succeeded().out()).contains("only Inlay can read");
    Path standard = folder.resolve("standard.parquet");
    Run.inlay("convert", output, standard, "--layout", "standard").succeeded();
    assertThat(Run.inlay("inspect", standard, "--json").json().get("layout").asText())
        .isEqualTo("standard");
    Run.inlay("verify", standard, "--against", SAMPLE).succeeded();
  }

  @Test
  void dualToCompactKeepsTheEmbeddedChunksAsTheyAre() throws IOException {
    convert("--encoding", "place=plain").succeeded();
    JsonNode before = inspect().get("columns").get(1).get("embedded_bytes");
    Path dual = Files.move(output, folder.resolve("dual.parquet"));
    Run.inlay("convert", dual, output, "--layout", "compact").succeeded();
    assertThat(inspect().get("columns").get(1).get("embedded_bytes")).isNotNull().isEqualTo(before);
  }

  @Test
  void replacesNothingWithoutForceAndNeverTheInput() throws IOException {
    Files.writeString(output, "precious");
    assertThat(convert().failed(1)).contains("--force");
    assertThat(output).hasContent("precious");
    convert("--force").succeeded();

    byte[] before = Files.readAllBytes(output);
    Path link = Files.createSymbolicLink(folder.resolve("link.parquet"), output);
    assertThat(Run.inlay("convert", link, output, "--force").failed(1)).contains("input itself");
    assertThat(output).hasBinaryContent(before);
  }

  @Test
  void aFailureLeavesTheOldOutputAndNothingElse() throws IOException {
    byte[] damaged = Files.readAllBytes(SAMPLE);
    Arrays.fill(damaged, damaged.length / 2, damaged.length / 2 + 2000, (byte) 0xff);
    Path input = Files.write(folder.resolve("damaged.parquet"), damaged);
    Files.writeString(output, "precious");
    assertThat(Run.inlay("convert", input, output, "--force").failed(1))
        .contains("damaged.parquet");
    assertThat(output).hasContent("precious");
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void aPrivateInputGivesAPrivateOutput() throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Path lake = Files.createDirectory(folder.resolve("lake"));
    Files.setPosixFilePermissions(Files.copy(SAMPLE, lake.resolve("a.parquet")), ownerOnly);
    Files.setPosixFilePermissions(Files.writeString(lake.resolve("b.csv"), "n\n1\n"), ownerOnly);
    Run.inlay("convert", lake.resolve("b.csv"), output).succeeded();
    Run.inlay("convert", lake, folder.resolve("tree")).succeeded();
    for (String name : new String[] {"out.parquet", "tree/a.parquet", "tree/b.parquet"}) {
      assertThat(Files.getPosixFilePermissions(folder.resolve(name))).isEqualTo(ownerOnly);
    }
  }

  @Test
  void saysWhatItRepaired() throws IOException {
    Path lake = Files.createDirectory(folder.resolve("lake"));
    Path input = lake.resolve("in.parquet");
    try (InputStream wrong = getClass().getResourceAsStream("null-count-zero.parquet")) {
      Files.copy(wrong, input);
    }
    assertThat(Run.inlay("convert", input, output).succeeded().out())
        .contains("note: repaired column tag: null count");
    assertThat(Run.inlay("convert", lake, folder.resolve("tree")).succeeded().out())
        .contains(input + ": repaired column tag");
    assertThat(Run.inlay("convert", output, folder.resolve("again.parquet")).succeeded().out())
        .doesNotContain("repaired");
  }

  @Test
  void advisesOnlyWhatCanFreeMemory() {
    assertThat(ConversionPrinter.outOfMemory(500 << 20, 1))
        .doesNotContain("thread")
        .contains("-Xmx1g");
    assertThat(ConversionPrinter.outOfMemory(8L << 30, 4)).contains("--threads", "-Xmx17g");
  }

  @Test
  void forcesEncodings() throws IOException {
    convert("--layout", "compact", "--encoding", "place=fsst", "--encoding", "day=standard")
        .succeeded();
    JsonNode columns = inspect().get("columns");
    assertThat(columns.get(0).toString()).contains("\"embedded_bytes\":0");
    assertThat(columns.get(1).toString()).contains("fsst");
  }

  @Test
  void appliesTheControls() throws IOException {
    convert(
            "--overhead=all",
            "--row-group-rows=5000",
            "--page-rows=1000",
            "--codec=gzip:9",
            "--bloom-filter=place",
            "--threads=1")
        .succeeded();
    try (InlayFile file = InlayFile.open(output)) {
      assertThat(file.rowGroupRows(0)).isEqualTo(5000);
      FileDescription description = file.describe();
      assertThat(description.rowGroups().get(0).columns().get(1).standard().codec())
          .isEqualTo("GZIP");
      assertThat(description.regions())
          .anyMatch(region -> region.kind() == FileDescription.Region.Kind.BLOOM_FILTER);
    }
    JsonNode scan = Run.inlay("scan", output, "--columns", "day", "--json").succeeded().json();
    assertThat(scan.get("sandbox_pages").asLong()).isGreaterThanOrEqualTo(15);
    Run.inlay("verify", output, "--against", SAMPLE).succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "--encoding=place=nonsense, fsst",
    "--encoding=place=alp, dictionary",
    "--encoding=nowhere=plain, place",
    "--encoding=place, COLUMN=NAME",
    "--bloom-filter=nowhere, place",
    "--codec=lzo, zstd",
    "--codec=snappy:3, level",
    "--threads=0, at least 1",
    "--layout=tiny, layout"
  })
  void aWrongOptionIsAUsageErrorThatHelps(String option, String hint) {
    assertThat(convert(option).failed(2)).contains(hint);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void refusesAPluginThatIsNotOne() throws IOException {
    Path jar = folder.resolve("empty.jar");
    assertThat(convert("--plugin", jar.toString()).failed(1)).contains("no such file");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("nothing"));
    }
    assertThat(convert("--plugin", jar.toString()).failed(1)).contains("registers no encoding");
  }

  @Test
  void takesParquetOnStandardInputAndAFolderAsOutput() throws IOException {
    Run.withInput(Files.readAllBytes(SAMPLE), "convert", "-", output).succeeded();
    Run.inlay("convert", SAMPLE, folder).succeeded();
    assertThat(folder.resolve("sample.parquet")).hasSameBinaryContentAs(output);
  }

  @Test
  void drawsABarOnATerminalAndErasesIt() {
    assertThat(Run.onTerminal("convert", SAMPLE, output).succeeded().err())
        .contains("%", "B/s", " left")
        .endsWith("\r\u001b[K");
    assertThat(Progress.line(250_000_000, 1_000_000_000, 25))
        .isEqualTo("[######..................]  25% of 1.0 GB, 10.0 MB/s, 0:01:15 left");
  }

  private Run convert(String... options) {
    return Run.inlay(
        Stream.concat(Stream.of("convert", SAMPLE, output), Stream.of(options)).toArray());
  }

  private JsonNode inspect() throws IOException {
    return Run.inlay("inspect", output, "--json").succeeded().json();
  }
}
