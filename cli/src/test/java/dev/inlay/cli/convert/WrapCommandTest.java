package dev.inlay.cli.convert;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrapCommandTest {
  private static final Path FIXTURES =
      Path.of(System.getProperty("inlay.root"), "fixtures/wrapped");
  private static final Path POINTS = FIXTURES.resolve("points.las");
  private static final String LEFT_OUT = "the original's bytes are left out";

  @TempDir Path folder;
  private Path in;
  private Path las;
  private Path out;

  @BeforeEach
  void copyPoints() throws IOException {
    in = Files.createDirectory(folder.resolve("in"));
    las = Files.copy(POINTS, in.resolve("a.las"));
    out = folder.resolve("out.parquet");
  }

  private static List<String> rows(Object path, String columns) {
    return inlay("cat", path, "--format=jsonl", "--columns", columns).succeeded().lines();
  }

  private static void assertPoints(Path path) {
    String columns = "x,classification,gps_time,normal";
    assertThat(rows(path, columns))
        .isEqualTo(rows(FIXTURES.resolve("points.expected.parquet"), columns));
  }

  @Test
  void wrapsInspectsAndUnwraps() throws IOException {
    Files.setPosixFilePermissions(las, PosixFilePermissions.fromString("rw-------"));
    assertThat(inlay("wrap", las, out).succeeded().out()).contains("300 rows, 22 columns");
    assertPoints(out);
    assertThat(Files.getPosixFilePermissions(out)).isEqualTo(Files.getPosixFilePermissions(las));
    assertThat(inlay("inspect", out).succeeded().out())
        .contains("13.2 kB original", "original  las, 13.2 kB, inside the file, SHA-256 ");
    assertThat(inlay("inspect", out, "--json").json().at("/original/bytes").asLong())
        .isEqualTo(Files.size(las));

    Path back = folder.resolve("back.las");
    inlay("unwrap", out, back).succeeded();
    assertThat(back).hasSameBinaryContentAs(POINTS);
    assertThat(inlay("unwrap", out, back).failed(1)).contains("--force");
    assertThat(inlay("wrap", las, out).failed(1)).contains("--force");
  }

  @Test
  void damageLeavesNoOutput() throws IOException {
    inlay("wrap", las, out).succeeded();
    byte[] bytes = Files.readAllBytes(out);
    bytes[50] ^= 1;
    Files.write(out, bytes);
    assertThat(inlay("unwrap", out, in.resolve("back")).failed(1)).contains("SHA-256 differs");
    Files.write(las, Arrays.copyOf(Files.readAllBytes(las), 5000));
    assertThat(inlay("wrap", las, "--beside").failed(1)).contains("a.las: it is cut short");
    assertThat(
            inlay("unwrap", FIXTURES.resolve("points.expected.parquet"), in.resolve("b")).failed(1))
        .contains("not a wrapped file");
    assertThat(in.toFile().list()).containsExactly("a.las");
  }

  @Test
  void picksColumnsAndFormats() throws IOException {
    Path unnamed = Files.move(las, in.resolve("a.dat"));
    assertThat(inlay("wrap", unnamed, out).failed(1)).contains("las, root", "--input-format");
    assertThat(inlay("wrap", unnamed, out, "--input-format=npy").failed(2)).contains("'npy'");
    assertThat(inlay("wrap", POINTS, out, "--columns=w").failed(2)).contains("no column w");
    assertThat(inlay("wrap", POINTS, out, "--table=t").failed(2)).contains("no table t");
    inlay("wrap", POINTS).failed(2);
    inlay("wrap", POINTS, out, "--beside").failed(2);
    for (String command : List.of("wrap", "convert")) {
      inlay(command, unnamed, out, "--input-format=las", "--columns=z,scan_*", "--force")
          .succeeded();
      assertThat(inlay("cat", out, "--format=csv").lines())
          .hasSize(301)
          .startsWith("z,scan_direction_flag,scan_angle");
    }
    assertThat(inlay("convert", out, in.resolve("b.parquet"), "--columns=z").failed(2))
        .contains("only for foreign files");
  }

  @Test
  void aFolderOfOriginalsAndSidecarsIsATableWithEachRowOnce() throws IOException {
    Files.copy(POINTS, Files.createDirectory(in.resolve("more")).resolve("b.LAS"));
    assertThat(inlay("wrap", in, "--beside").succeeded().out()).contains("2 files wrapped");
    Run read = inlay("cat", in, "--format=csv").succeeded();
    assertThat(read.lines()).hasSize(601);
    assertThat(read.err()).isEmpty();

    Files.copy(POINTS, in.resolve("c.las"));
    assertThat(inlay("cat", in).err()).contains("c.las has no sidecar");
    assertThat(inlay("query", "FROM read_inlay('" + in + "')").err())
        .contains("c.las has no sidecar");
    assertThat(inlay("cat", in + "/**/*.parquet", "--format=csv").succeeded().lines()).hasSize(601);
    assertThat(inlay("convert", in, out).succeeded().out()).containsOnlyOnce(LEFT_OUT);
    assertThat(rows(out, "x")).hasSize(900);
    assertThat(inlay("wrap", in, in).succeeded().out()).contains("1 file wrapped, 2 skipped");
    inlay("convert", in, folder.resolve("mirror")).succeeded();
    assertThat(rows(folder.resolve("mirror"), "x")).hasSize(900);
    assertThat(las).hasSameBinaryContentAs(POINTS);
  }

  @Test
  void aFolderIsMirroredBothWaysDespiteABadFile() throws IOException {
    Files.copy(POINTS, Files.createDirectory(in.resolve("year=1")).resolve("b.las"));
    Files.writeString(in.resolve("0.las"), "no points");
    Files.writeString(in.resolve("notes.txt"), "text");
    Run wrapping = inlay("wrap", in, folder.resolve("wrapped"));
    assertThat(wrapping.exitCode()).isEqualTo(1);
    assertThat(wrapping.err()).contains("0.las: not a LAS file", "left out 1 file");
    assertThat(wrapping.out()).contains("2 files wrapped, 0 skipped as already wrapped, 1 failed");
    inlay("unwrap", folder.resolve("wrapped"), folder.resolve("back")).succeeded();
    assertThat(folder.resolve("back/year=1/b.las")).hasSameBinaryContentAs(POINTS);
    assertThat(inlay("wrap", in, out).failed(2)).contains("need a folder");
  }

  @Test
  void convertTakesForeignAndWrappedFilesAndSaysWhatItLeavesOut() {
    for (Path input : List.of(las, FIXTURES.resolve("points.wrapped.parquet"))) {
      for (String option : List.of("--layout=dual", "--layout=compact", "--sort-by=gps_time")) {
        assertThat(inlay("convert", input, out, option, "--force").succeeded().out())
            .containsOnlyOnce(LEFT_OUT);
        assertPoints(out);
      }
    }
  }

  @Test
  void noCommandReplacesTheOnlyCopyOfAnOriginal() {
    inlay("wrap", las, out).succeeded();
    assertThat(inlay("convert", out, "--in-place").err()).contains("was left as it is");
    inlay("unwrap", out, folder.resolve("back")).succeeded();

    inlay("wrap", las, "--beside").succeeded();
    for (String command : List.of("convert", "unwrap")) {
      assertThat(inlay(command, las + ".parquet", las, "--force").failed(1))
          .contains("holds the data of");
    }
    assertThat(inlay("wrap", las, las, "--force").failed(1)).contains("the input itself");
    assertThat(las).hasSameBinaryContentAs(POINTS);
  }

  @Test
  void aRerunDoesNotTakeAStaleSidecarAsDone() throws IOException {
    inlay("wrap", las, "--beside").succeeded();
    inlay("convert", in, folder.resolve("mirror")).succeeded();
    Files.write(las, new byte[1], StandardOpenOption.APPEND);
    assertThat(inlay("convert", in, folder.resolve("mirror")).failed(1)).contains("has changed");
    assertThat(inlay("wrap", in, "--beside").err()).contains("--force");
    inlay("wrap", in, "--beside", "--force").succeeded();
    inlay("convert", in, folder.resolve("mirror")).succeeded();
    assertPoints(folder.resolve("mirror"));
  }

  @Test
  void aMissingOriginalStopsEvenACount() throws IOException {
    inlay("wrap", las, "--beside").succeeded();
    Files.delete(las);
    assertThat(inlay("scan", in).failed(1)).contains("the original, a.las, is missing");
    assertThat(inlay("query", "SELECT count(*) FROM read_inlay('" + in + "')").failed(1))
        .contains("the original, a.las, is missing");
  }
}
