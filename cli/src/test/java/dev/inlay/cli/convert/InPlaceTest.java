package dev.inlay.cli.convert;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.StockFile;
import dev.inlay.parquet.AtomicOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InPlaceTest {
  @TempDir Path lake;

  private Path write(String relative, int rows) throws IOException {
    var random = new Random(relative.hashCode());
    Files.createDirectories(lake.resolve(relative).getParent());
    return StockFile.write(
        lake.resolve(relative),
        "required int64 x; optional binary s (STRING);",
        rows,
        (group, row) -> group.append("x", random.nextLong()).add("s", "s" + row % 9));
  }

  private List<String> rows() {
    return inlay("cat", lake, "--format", "csv").succeeded().lines();
  }

  private List<String> layouts() throws IOException {
    return inlay("inspect", lake, "--json").succeeded().json().findValuesAsText("layout");
  }

  @Test
  void filesAreReplacedOnceAndKeepTheirNamesAndPermissions() throws IOException {
    Path file = write("k=1/a.parquet", 500);
    write("k=2/000000_0", 500);
    Path text = Files.writeString(lake.resolve("k=2/notes.csv"), "a\n1\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    List<String> before = rows();

    assertThat(inlay("convert", lake, "--in-place").succeeded().out())
        .contains("2 files converted");
    assertThat(inlay("convert", lake, "--in-place").succeeded().out())
        .contains("0 files converted, 2 skipped");
    assertThat(inlay("convert", file, "--in-place").succeeded().out())
        .contains("0 files converted, 1 skipped");
    assertThat(layouts()).containsExactly("dual", "dual");
    assertThat(inlay("scan", lake, "--json", "--strict").json().get("sandbox_pages").asInt())
        .isPositive();

    inlay("convert", lake, "--in-place", "--layout=standard", "--sort-by=x").succeeded();
    assertThat(layouts()).containsExactly("standard", "standard");
    assertThat(rows()).isNotEqualTo(before).containsExactlyInAnyOrderElementsOf(before);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    assertThat(text).hasContent("a\n1");
  }

  @Test
  void aDamagedFileStaysAsItIsAndTheOthersAreDone() throws IOException {
    Path damaged = write("a.parquet", 500);
    write("b.parquet", 500);
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[200] ^= 1;
    Files.write(damaged, bytes);

    assertThat(inlay("convert", lake, "--in-place").failed(1)).contains("a.parquet");
    assertThat(damaged).hasBinaryContent(bytes);
    assertThat(layouts()).containsExactly("standard", "dual");
  }

  @Test
  void whatCannotBeDoneSafelyIsRefusedBeforeAnythingChanges() throws IOException {
    Path file = write("k=1/a.parquet", 10);
    assertThat(inlay("convert", lake, "--in-place", "--merge").failed(2))
        .contains("--merge", "one step");
    assertThat(inlay("convert", lake, lake, "--in-place").failed(2)).contains("no OUT");

    Path summary = Files.createFile(lake.resolve("_metadata"));
    assertThat(inlay("convert", lake, "--in-place").failed(1))
        .contains("_metadata", "delete it first");
    Files.delete(summary);
    for (String log : List.of("_delta_log", "_spark_metadata")) {
      Files.createDirectory(lake.resolve(log));
      assertThat(inlay("convert", file, "--in-place").failed(1)).containsAnyOf("Delta", "sink");
      Files.delete(lake.resolve(log));
    }
    assertThat(layouts()).containsExactly("standard");
  }

  /** Each round kills the process at another point, once it has begun to stage a file. */
  @Test
  void everyRowIsThereOnceHoweverOftenItIsKilled() throws Exception {
    for (int file = 0; file < 30; file++) {
      write("f" + file + ".parquet", 2000);
    }
    List<String> before = rows();
    for (int delay : new int[] {0, 3, 20, 70}) {
      Set<String> present = Set.of(lake.toFile().list());
      Process process = Forked.start("1g", "convert", lake, "--in-place", "--layout=compact");
      try {
        while (process.isAlive()
            && Stream.of(lake.toFile().list())
                .noneMatch(name -> AtomicOutput.isTemporary(name) && !present.contains(name))) {
          Thread.onSpinWait();
        }
        Thread.sleep(delay);
      } finally {
        process.destroyForcibly().waitFor();
      }
      assertThat(rows()).isEqualTo(before);
    }
    assertThat(layouts()).contains("standard");

    inlay("convert", lake, "--in-place", "--layout=compact").succeeded();
    assertThat(layouts()).containsOnly("compact");
    assertThat(rows()).isEqualTo(before);
    assertThat(lake.toFile().list()).noneMatch(AtomicOutput::isTemporary);
  }
}
