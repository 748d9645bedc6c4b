package dev.inlay.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeConversionTest {
  @TempDir Path folder;
  private Path lake;
  private Path out;

  @BeforeEach
  void makeALake() throws IOException {
    lake = folder.resolve("lake");
    out = folder.resolve("out");
    write("year=2023/a.csv", "n,s\n1,x\n");
    write("year=2024/b.jsonl", "{\"n\":2,\"s\":\"y\"}\n");
    Run.inlay("convert", lake.resolve("year=2023/a.csv"), lake.resolve("year=2024/000000_0"))
        .succeeded();
    write("_SUCCESS", "");
    write("README.md", "About this lake");
    write("year=2023/.a.csv.crc", "?");
    write("_temporary/0/c.csv", "n\n3\n");
  }

  @Test
  void mirrorsPartitionFoldersAndSkipsMarkers() throws IOException {
    assertThat(convert().succeeded().out()).contains("3 files converted", "3 rows");
    assertThat(outputs())
        .containsExactly("year=2023/a.parquet", "year=2024/000000_0", "year=2024/b.parquet");
    assertThat(Converted.rowsOf(out.resolve("year=2024/b.parquet")))
        .containsExactly("{'n':2,'s':'y'}");
    Run.inlay("verify", out).succeeded();
  }

  @Test
  void aGlobTakesOnlyWhatItMatches() throws IOException {
    Run.inlay("convert", lake + "/*/*.csv", out).succeeded();
    assertThat(outputs()).containsExactly("year=2023/a.parquet");
  }

  @Test
  void bothSidesMayBeHadoopUris() throws IOException {
    Run.inlay("convert", "file://" + lake, "file://" + out).succeeded();
    assertThat(outputs()).hasSize(3);
    assertThat(Run.inlay("convert", "file://" + lake, "file://" + out).succeeded().out())
        .contains("3 skipped");
  }

  @Test
  void aRerunSkipsOnlyWhatCameFromTheSameInputAndOptions() throws IOException {
    convert().succeeded();
    assertThat(convert("--threads", "1").succeeded().out())
        .contains("0 files converted, 3 skipped");

    Path changed = lake.resolve("year=2023/a.csv");
    FileTime modified = Files.getLastModifiedTime(changed);
    Files.setLastModifiedTime(Files.writeString(changed, "n,s\n9,x\n"), modified);
    assertThat(convert().succeeded().out()).contains("1 file converted, 2 skipped");
    assertThat(Converted.rowsOf(out.resolve("year=2023/a.parquet")))
        .containsExactly("{'n':9,'s':'x'}");

    assertThat(convert("--layout", "compact").succeeded().out()).contains("3 files converted");
  }

  @Test
  void aRerunRestoresMissingAndTruncatedOutputs() throws IOException {
    convert().succeeded();
    Path truncated = out.resolve("year=2023/a.parquet");
    byte[] whole = Files.readAllBytes(truncated);
    Files.write(truncated, Arrays.copyOf(whole, whole.length / 2));
    Files.delete(out.resolve("year=2024/b.parquet"));
    assertThat(convert().succeeded().out()).contains("2 files converted, 1 skipped");
    assertThat(truncated).hasBinaryContent(whole);
  }

  @Test
  void replacesSomebodyElsesFileOnlyWhenForced() throws IOException {
    convert().succeeded();
    Path theirs = out.resolve("year=2023/a.parquet");
    byte[] other = Files.readAllBytes(out.resolve("year=2024/b.parquet"));
    Files.write(theirs, other);
    assertThat(convert().failed(1)).contains("a.parquet", "--force");
    assertThat(theirs).hasBinaryContent(other);
    convert("--force").succeeded();
    assertThat(Converted.rowsOf(theirs)).containsExactly("{'n':1,'s':'x'}");
  }

  @Test
  void oneBadFileIsReportedAndTheRestFinish() throws IOException {
    write("year=2023/0.parquet", "PAR1 and nothing more");
    Run run = convert();
    assertThat(run.failed(1)).contains("0.parquet");
    assertThat(run.out()).contains("3 files converted", "1 failed");
    assertThat(outputs()).hasSize(3);
  }

  @Test
  void twoInputsNeverShareAnOutput() throws IOException {
    write("year=2023/a.tsv", "n\ts\n5\tz\n");
    assertThat(convert().failed(1)).contains("a.csv", "a.tsv");
    assertThat(outputs()).hasSize(2);
  }

  @Test
  void inputsAreNeverReplacedAndOutputsNeverConvertedAgain() throws IOException {
    Path parquet = lake.resolve("year=2024/000000_0");
    byte[] before = Files.readAllBytes(parquet);
    assertThat(Run.inlay("convert", lake + "/*/0*", lake, "--force").failed(1)).contains("input");
    assertThat(parquet).hasBinaryContent(before);

    out = lake.resolve("converted");
    convert().succeeded();
    assertThat(convert().succeeded().out()).contains("0 files converted, 3 skipped");
  }

  @Test
  void pointsOutAColumnWhoseTypeDiffersBetweenFiles() throws IOException {
    write("year=2025/c.csv", "n,s\n1.5,x\n");
    assertThat(convert("--threads", "1").succeeded().out()).contains("n is double here but int64");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, Delta",
    "metadata/v1.metadata.json, Iceberg",
    ".hoodie/hoodie.properties, Hudi"
  })
  void refusesATableWithItsOwnMetadata(String marker, String format) throws IOException {
    write("year=2023/" + marker, "{}");
    assertThat(Run.inlay("convert", lake.resolve("year=2023"), out).failed(1))
        .contains(format, "size", "live");
    assertThat(out).doesNotExist();

    assertThat(convert().failed(1)).contains(format);
    assertThat(outputs()).containsExactly("year=2024/000000_0", "year=2024/b.parquet");
  }

  private Run convert(String... options) {
    return Run.inlay(Stream.concat(Stream.of("convert", lake, out), Stream.of(options)).toArray());
  }

  private void write(String relative, String text) throws IOException {
    Files.createDirectories(lake.resolve(relative).getParent());
    Files.writeString(lake.resolve(relative), text);
  }

  private List<String> outputs() throws IOException {
    try (Stream<Path> files = Files.walk(out)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> out.relativize(file).toString())
          .filter(name -> !name.startsWith(".inlay/") && !name.endsWith(".crc"))
          .sorted()
          .toList();
    }
  }
}
