package dev.inlay.cli.read;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.cli.Run;
import dev.inlay.cli.Samples;
import dev.inlay.cli.StockFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that read folders, globs and several paths as one table. */
class ManyFilesTest {
  @TempDir Path lake;

  @Test
  void filesComeInPathOrderAndPathsInTheOrderGiven() throws IOException {
    Path c = ids("c.parquet", 4);
    Path a = ids("a.parquet", 1, 2);
    Samples.convert(ids("_source", 3), lake.resolve("b/compact.parquet"), "compact");

    assertThat(csv(lake)).containsExactly("id", "1", "2", "3", "4");
    assertThat(csv(lake.toUri() + "*.parquet")).containsExactly("id", "1", "2", "4");
    assertThat(csv(c, lake.resolve("b"), a, c)).containsExactly("id", "4", "3", "1", "2");
    assertThat(inlay("cat", lake, "--format=csv", "--limit=3").out()).isEqualTo("id\n1\n2\n3\n");
    assertThat(inlay("cat", lake, "--format=csv", "--rows=3,1").out()).isEqualTo("id\n2\n4\n");
    assertThat(inlay("cat", lake, "--rows=4").failed(2)).contains("the table has 4 rows");
    assertThat(inlay("scan", lake, "--json").json().get("sandbox_pages").asInt()).isPositive();
  }

  @Test
  void laterColumnsTheNullTypeAndWiderTypesAreUnited() throws IOException {
    StockFile.write(
        place("a.parquet"),
        "required int32 id; optional int32 note (UNKNOWN); required int64 t (TIMESTAMP(MILLIS,true));",
        1,
        (group, row) -> group.append("id", 1).append("t", 1L));
    StockFile.write(
        place("b.parquet"),
        "required int64 t (TIMESTAMP(MICROS,true)); required binary note (STRING);"
            + " required int64 id; required group late { required int32 x; }",
        1,
        (group, row) ->
            group.append("t", 1L).append("note", "x").append("id", 1L << 40).addGroup(3).add(0, 5));

    assertThat(csv(lake))
        .containsExactly(
            "id,note,t,late",
            "1,,1970-01-01T00:00:00.001Z,",
            "1099511627776,x,1970-01-01T00:00:00.000001Z,\"{\"\"x\"\":5}\"");
  }

  @Test
  void aConflictNamesBothFilesBeforeAnyRowIsPrinted() throws IOException {
    Path a = ids("a.parquet", 1);
    Path b =
        StockFile.write(
            place("b.parquet"),
            "required binary id (STRING);",
            1,
            (group, row) -> group.add(0, ""));
    Run run = inlay("cat", lake);

    assertThat(run.failed(1)).contains("column id", "int32 in " + a, "string in " + b);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void partitionsAreColumnsThatRuleOutFiles() throws IOException {
    ids("year=999/a.parquet", 1, 2);
    ids("year=2024/a.parquet", 3);
    ids("year=NULL/a.parquet", 4);
    JsonNode scan = inlay("scan", lake, "--where=year > 1000", "--json").succeeded().json();

    assertThat(csv(lake)).containsExactly("id,year", "3,2024", "1,999", "2,999", "4,");
    assertThat(scan.get("rows").asInt()).isOne();
    assertThat(scan.get("files").asInt()).isEqualTo(3);
    assertThat(scan.get("files_read").asInt()).isOne();
    assertThat(scan.at("/skipped_rows/partitions").asInt()).isEqualTo(3);
    assertThat(inlay("scan", lake, "--where=year IS NULL").out())
        .contains("from 1 of 3 files", "skipped by partitions: 3 rows");
  }

  @Test
  void arrowOutputCoversEveryFile() throws IOException {
    ids("k=1/a.parquet", 1, 2);
    ids("k=2/a.parquet", 3);
    byte[] stream = inlay("cat", lake, "--format=arrow", "--where=id > 1").succeeded().bytes();

    StringBuilder rows = new StringBuilder();
    try (var allocator = new RootAllocator();
        var reader = new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
      while (reader.loadNextBatch()) {
        rows.append(reader.getVectorSchemaRoot().getFieldVectors());
      }
    }
    assertThat(rows).hasToString("[[2], [1]][[3], [2]]");
  }

  @Test
  void thePathsValueWinsUnlessTheFileIsNamedAlone() throws IOException {
    Path file = ids("id=7/a.parquet", 1);

    assertThat(csv(lake)).containsExactly("id", "7");
    assertThat(csv(file)).containsExactly("id", "1");
  }

  @Test
  void aReadmeIsLeftOutWithOneWarning() throws IOException {
    ids("a.parquet", 1);
    Files.writeString(place("README.md"), "Orders");
    Files.writeString(place("_SUCCESS"), "");
    Run run = inlay("scan", lake, "--repeat=2").succeeded();

    assertThat(run.out()).startsWith("1 row in");
    assertThat(run.err()).hasLineCount(1).contains("left out 1 file", "README.md");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, a Delta table",
    "metadata/v1.metadata.json, an Iceberg table",
    ".hoodie/hoodie.properties, a Hudi table"
  })
  void aTableWithALogIsRefusedButOneOfItsFilesCanBeNamed(String log, String format)
      throws IOException {
    Files.writeString(place("t/" + log), "{}");
    Path a = ids("t/data/a.parquet", 1);
    Path b = ids("t/data/b.parquet", 2);

    for (String command : List.of("cat", "scan", "advise")) {
      for (String path : List.of("", "/t", "/t/data", "/*/data/*.parquet")) {
        assertThat(inlay(command, lake + path).failed(1)).contains(format);
      }
    }
    assertThat(inlay("cat", a).succeeded().err()).isEmpty();
    assertThat(inlay("cat", a, b).failed(1)).contains(format);
  }

  @Test
  void aStreamingSinkGivesOnlyCommittedRows() throws IOException {
    Path committed = ids("sink/a.parquet", 1);
    Files.writeString(place("sink/pending.parquet"), "PAR1");
    Files.writeString(
        place("sink/_spark_metadata/0"),
        "v1\n{\"path\":\"" + committed.toUri() + "\",\"action\":\"add\"}");

    assertThat(csv(lake)).containsExactly("id", "1");
  }

  @Test
  void badPathsGetOneClearLine() throws IOException {
    assertThat(inlay("cat", lake).failed(1))
        .contains("no Parquet files found")
        .doesNotContain("wrap");
    Path points = Files.writeString(lake.resolve("0.las"), "LASF, and then the points");
    for (String command : List.of("cat", "inspect", "verify")) {
      assertThat(inlay(command, lake).failed(1)).contains("such as " + points, "inlay wrap");
      assertThat(inlay(command, points).failed(1)).contains("not a Parquet file", "inlay wrap");
    }
    Path file = ids("in/a.parquet", 1);

    assertThat(inlay("cat", file, lake + "/absent").failed(1)).contains("absent: no such file");
    assertThat(inlay("cat", lake + "/[a").failed(2)).contains("bad glob");
    assertThat(inlay("cat").failed(2)).contains("PATH");
    Files.createSymbolicLink(place("in/up"), lake);
    assertThat(inlay("cat", lake).failed(1)).contains("in/up: a link leads back");
  }

  private Path ids(String name, int... ids) throws IOException {
    return StockFile.write(
        place(name), "required int32 id;", ids.length, (group, row) -> group.add(0, ids[row]));
  }

  private Path place(String name) throws IOException {
    Files.createDirectories(lake.resolve(name).getParent());
    return lake.resolve(name);
  }

  private static List<String> csv(Object... paths) {
    Object[] arguments = new Object[paths.length + 2];
    arguments[0] = "cat";
    arguments[1] = "--format=csv";
    System.arraycopy(paths, 0, arguments, 2, paths.length);
    return inlay(arguments).succeeded().lines();
  }
}
