package dev.inlay.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    assertThat(convert("--overhead", "30").succeeded().out()).contains("3 skipped");
    for (String overhead : List.of("0", "all")) {
      assertThat(convert("--overhead", overhead).succeeded().out()).contains("3 files converted");
      assertThat(convert("--overhead", overhead).succeeded().out()).contains("3 skipped");
    }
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
    write("year=2023/data/c.csv", "n\n3\n");
    for (String below : List.of("/year=2023/data", "/year=2023/data/*.csv", "/*/*.csv")) {
      assertThat(Run.inlay("convert", lake + below, out).failed(1)).contains(format);
    }
    assertThat(out).doesNotExist();

    assertThat(
            Run.inlay("convert", lake.resolve("year=2024"), lake.resolve("year=2023/new"))
                .failed(1))
        .contains(format);
    assertThat(lake.resolve("year=2023/new")).doesNotExist();
  }

  @Test
  void convertsOnlyTheCommittedFilesOfAStreamingSink() throws IOException {
    write("year=2023/uncommitted.csv", "n,s\n7,z\n");
    write(
        "year=2023/_spark_metadata/0",
        "v1\n{\"path\":\"%s\",\"action\":\"add\"}"
            .formatted(lake.resolve("year=2023/a.csv").toUri()));
    convert().succeeded();
    assertThat(outputs()).hasSize(3).contains("year=2023/a.parquet");
  }

  @Test
  void aRenamedInputStopsARerunUntilAnOptionSettlesIt() throws IOException {
    convert().succeeded();
    Files.move(lake.resolve("year=2023/a.csv"), lake.resolve("year=2023/new.csv"));
    Run stopped = convert("--force");
    assertThat(stopped.exitCode()).isEqualTo(1);
    assertThat(stopped.err())
        .contains(out.resolve("year=2023/a.parquet") + ":", "--delete", "--keep");
    assertThat(convert("--delete", "--keep").failed(2)).contains("contradict");
    assertThat(outputs()).hasSize(3).contains("year=2023/a.parquet");

    assertThat(convert("--delete").succeeded().out()).contains("deleted", "a.parquet");
    assertThat(outputs()).hasSize(3).contains("year=2023/new.parquet");

    Files.delete(lake.resolve("year=2023/new.csv"));
    convert("--keep").succeeded();
    convert().succeeded();
    assertThat(outputs()).hasSize(3);
  }

  @Test
  void convertsAgainWhatTheFirstReleaseWrote() throws Exception {
    convert().succeeded();
    Path output = out.resolve("year=2023/a.parquet");
    Files.writeString(
        out.resolve(".inlay").resolve(sha256("year=2023/a.parquet".getBytes(UTF_8))),
        sha256(Files.readAllBytes(output)) + " " + sha256(new byte[0]) + "\n");
    assertThat(convert().succeeded().out()).contains("1 file converted, 2 skipped");
    assertThat(convert().succeeded().out()).contains("0 files converted, 3 skipped");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "file://"})
  void foldersAndReceiptsAreAsPrivateAsWhatTheyComeFrom(String scheme) throws IOException {
    setMode(lake, "rwxr-x---");
    setMode(lake.resolve("year=2023"), "rwx------");
    setMode(lake.resolve("year=2023/a.csv"), "rw-------");
    Run.inlay("convert", scheme + lake, scheme + out).succeeded();
    assertThat(mode(out)).isEqualTo("rwxr-x---");
    assertThat(mode(out.resolve("year=2023"))).isEqualTo("rwx------");
    assertThat(mode(out.resolve("year=2024"))).isEqualTo(mode(lake.resolve("year=2024")));
    try (Stream<Path> receipts = Files.list(out.resolve(".inlay"))) {
      for (Path receipt : receipts.toList()) {
        boolean secret = Files.readString(receipt).contains("a.csv");
        assertThat(mode(receipt)).isEqualTo(secret ? "rw-------" : mode(lake.resolve("_SUCCESS")));
      }
    }
  }

  private static void setMode(Path file, String mode) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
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
