package dev.inlay.cli.convert;

import static dev.inlay.cli.Run.inlay;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.cli.Run;
import dev.inlay.cli.StockFile;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.DeclaredDictionaries;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTest {
  private static final String FIELDS = "required int64 id = 7; optional binary note (STRING) = 9;";

  @TempDir Path folder;
  private Path lake;
  private Path out;

  @BeforeEach
  void writeLake() throws IOException {
    lake = folder.resolve("lake");
    out = folder.resolve("out");
    for (int file = 0; file < 24; file++) {
      write("year=" + (2023 + file % 2) + "/part-" + (10 + file) + ".parquet", file * 100L);
    }
  }

  private Path write(String relative, long first) throws IOException {
    Files.createDirectories(lake.resolve(relative).getParent());
    return StockFile.write(
        lake.resolve(relative),
        FIELDS,
        100,
        (group, row) -> group.append("id", first + row).add("note", "n" + row % 7));
  }

  private static List<String> rows(Object table) {
    return inlay("cat", table, "--format", "csv").succeeded().lines();
  }

  private List<Path> outputs() throws IOException {
    try (Stream<Path> files = Files.walk(out)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    }
  }

  private static MessageType schema(Path path) throws IOException {
    try (InlayFile file = InlayFile.open(path)) {
      return file.schema().messageType();
    }
  }

  @Test
  void eachPartitionBecomesOneFileWithTheSameRowsAndSchema() throws IOException {
    assertThat(inlay("convert", lake, folder.resolve("each")).succeeded().out())
        .contains("--merge");
    assertThat(inlay("convert", lake, out, "--merge").succeeded().out())
        .contains("24 files converted into 2");

    assertThat(rows(out)).isEqualTo(rows(lake));
    assertThat(schema(outputs().get(0)))
        .isEqualTo(schema(lake.resolve("year=2023/part-10.parquet")));
    assertThat(inlay("scan", out, "--json", "--strict").json().get("sandbox_pages").asInt())
        .isPositive();
    assertThat(inlay("convert", lake, out, "--merge").succeeded().out())
        .contains("0 files converted into 0, 2 skipped");
  }

  @Test
  void newFilesAndNewOptionsReplaceOnlyWhatTheyChange() throws IOException {
    inlay("convert", lake, out, "--merge").succeeded();
    List<Path> before = outputs();
    write("year=2024/part-99.parquet", 9000);

    assertThat(inlay("convert", lake, out, "--merge").succeeded().out())
        .contains("13 files converted into 1, 1 skipped");
    assertThat(outputs()).hasSize(2).contains(before.get(0)).doesNotContain(before.get(1));
    inlay("convert", lake, out, "--merge", "--layout", "compact").succeeded();
    assertThat(outputs()).hasSize(2).doesNotContainAnyElementsOf(before);
    assertThat(rows(out)).isEqualTo(rows(lake));
  }

  @Test
  void anInputThatIsGoneStopsARerunUntilItsRowsAreKeptOrDeleted() throws IOException {
    inlay("convert", lake, out, "--merge").succeeded();
    write("year=2023/part-98.parquet", 8000);
    List<String> all = rows(lake);
    List<Path> before = outputs();
    Files.delete(lake.resolve("year=2023/part-10.parquet"));

    Run stopped = inlay("convert", lake, out, "--merge");
    assertThat(stopped.exitCode()).isEqualTo(1);
    assertThat(stopped.err()).contains("part-10.parquet is gone", "--keep");
    assertThat(outputs()).isEqualTo(before);

    inlay("convert", lake, out, "--merge", "--keep").succeeded();
    assertThat(inlay("convert", lake, out, "--merge").succeeded().out())
        .contains("0 files converted");
    assertThat(rows(out)).containsExactlyInAnyOrderElementsOf(all);

    Files.delete(lake.resolve("year=2024/part-11.parquet"));
    inlay("convert", lake, out, "--merge", "--delete").succeeded();
    assertThat(rows(out.resolve("year=2024"))).isEqualTo(rows(lake.resolve("year=2024")));
  }

  @Test
  void changingBetweenMergedAndMirroredNeverDoublesRows() throws IOException {
    inlay("convert", lake, out).succeeded();
    assertThat(inlay("convert", lake, out, "--merge").exitCode()).isEqualTo(1);
    inlay("convert", lake, out, "--merge", "--delete").succeeded();
    assertThat(outputs()).hasSize(2);

    assertThat(inlay("convert", lake, out).exitCode()).isEqualTo(1);
    inlay("convert", lake, out, "--delete").succeeded();
    assertThat(rows(out)).isEqualTo(rows(lake));
    assertThat(inlay("convert", lake, lake, "--merge").failed(2)).contains("each row twice");
  }

  @Test
  void twoGlobsOfOneFolderKeepTheirOwnOutputs() throws IOException {
    inlay("convert", lake + "/*/part-1*", out, "--merge").succeeded();
    inlay("convert", lake + "/*/part-[23]*", out, "--merge").succeeded();
    assertThat(outputs()).hasSize(4);
    assertThat(rows(out)).containsExactlyInAnyOrderElementsOf(rows(lake));

    inlay("convert", lake, out, "--merge").succeeded();
    assertThat(outputs()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dual", "compact"})
  void filesAreCutBySizeAndALostOneIsWrittenAgain(String layout) throws IOException {
    var random = new Random(1);
    Path large =
        StockFile.write(
            folder.resolve("large.parquet"),
            "required int64 x;",
            750_000,
            (group, row) -> group.add("x", (long) random.nextInt()));
    Object[] command = {"convert", large, out, "--merge", "--file-size", "1MB", "--layout", layout};
    inlay(command).succeeded();
    List<Path> parts = outputs();

    assertThat(parts.subList(0, parts.size() - 1))
        .hasSizeGreaterThan(1)
        .allSatisfy(part -> assertThat(Files.size(part)).isBetween(800_000L, 1_350_000L));
    Files.delete(parts.get(1));
    inlay(command).succeeded();
    assertThat(outputs()).isEqualTo(parts);
    assertThat(rows(out)).isEqualTo(rows(large));
  }

  @Test
  void anOutputNamedAsParquetIsOneFileWithThePartitionKeys() throws IOException {
    Files.writeString(lake.resolve("year=2024/late.csv"), "id,extra\n-1,x\n");
    Path one = folder.resolve("all.parquet");
    inlay("convert", lake, one).succeeded();

    assertThat(one).isRegularFile();
    assertThat(rows(one))
        .hasSize(2402)
        .startsWith("id,note,extra,year", "0,n0,,2023")
        .contains("-1,,x,2024");
    assertThat(inlay("convert", lake, one, "--merge").failed(1)).contains("--force");
    assertThat(inlay("convert", lake, one, "--merge", "--file-size=1GB").failed(2))
        .contains("one file");
    inlay("convert", lake, folder + "/tree.parquet/").succeeded();
    assertThat(folder.resolve("tree.parquet/year=2023/part-10.parquet")).exists();
  }

  @Test
  void aMergedFileIsAsPrivateAsItsMostPrivateInput() throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(lake.resolve("year=2023/part-14.parquet"), ownerOnly);
    inlay("convert", lake, out, "--merge").succeeded();

    assertThat(Files.getPosixFilePermissions(outputs().get(0))).isEqualTo(ownerOnly);
  }

  private void writeWithKeys(String name, Map<String, String> keys, String... categories)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 day (DATE); required binary size (STRING); }");
    Files.createDirectories(folder.resolve("keys"));
    try (var writer =
        BatchWriter.create(
            new LocalOutputFile(folder.resolve("keys/" + name)),
            schema,
            WriteOptions.DEFAULT.withMetadata(keys).withBloomFilter("day"))) {
      var days = new VectorBuilder(writer.schema().columns().get(0).type());
      var sizes = new VectorBuilder(writer.schema().columns().get(1).type());
      for (String category : categories) {
        days.addInt(0, 1);
        sizes.addBytes(0, UTF_8.encode(category));
      }
      writer.declareDictionary(writer.schema().columns().get(1), sizes.view());
      writer.write(List.of(days.view(), sizes.view()));
      writer.finish();
    }
  }

  @Test
  void footerKeysStayAsFarAsTheyHoldForAllRows() throws IOException {
    String geo =
        "{\"columns\":{\"g\":{\"bbox\":[%d],\"geometry_types\":[\"Point\"],\"crs\":{\"bbox\":1.50}}}}";
    String pandas =
        "{\"columns\":[{\"field_name\":\"size\",\"name\":\"size\",\"pandas_type\":\"categorical\"}]}";
    writeWithKeys(
        "a.parquet",
        Map.of("team", "x", "run", "1", "geo", geo.formatted(1), "pandas", pandas),
        "small",
        "large");
    writeWithKeys(
        "b.parquet",
        Map.of("team", "x", "run", "2", "geo", geo.formatted(2), "pandas", pandas),
        "small",
        "huge");
    Path one = folder.resolve("one.parquet");

    assertThat(inlay("convert", folder.resolve("keys"), one, "--sort-by", "size").succeeded().out())
        .contains("left out footer keys", ": run");
    try (InlayFile file = InlayFile.open(one)) {
      assertThat(file.metadata())
          .containsOnlyKeys("team", "geo", "pandas")
          .containsEntry(
              "geo", "{\"columns\":{\"g\":{\"geometry_types\":[],\"crs\":{\"bbox\":1.50}}}}");
      ColumnVector entries = DeclaredDictionaries.of(file).read(0, file.schema().columns().get(1));
      assertThat(new String(entries.data(), entries.dataOffset(), entries.dataLength(), UTF_8))
          .isEqualTo("smalllargehuge");
      assertThat(file.describe().regions())
          .anyMatch(region -> region.kind() == FileDescription.Region.Kind.BLOOM_FILTER);
    }
  }

  @Test
  void filesInDifferentCalendarsAreNotJoined() throws IOException {
    writeWithKeys("a.parquet", Map.of("org.apache.spark.version", "3.5.0"), "s");
    writeWithKeys("b.parquet", Map.of("org.apache.spark.version", "2.4.8"), "s");

    assertThat(inlay("convert", folder.resolve("keys"), folder.resolve("one.parquet")).failed(1))
        .contains("a.parquet", "b.parquet", "legacy calendar");
  }

  @Test
  void inspectAndAdviseGiveTotalsAndWhatAMergeWouldGain() throws IOException {
    JsonNode seen = inlay("inspect", lake, "--json").succeeded().json();
    JsonNode advice = inlay("advise", lake, "--seconds=0", "--json").succeeded().json();
    inlay("convert", lake, out, "--merge", "--layout", "standard").succeeded();
    long merged = inlay("inspect", out, "--json").json().get("bytes").asLong();

    assertThat(seen.get("partitions").findValuesAsText("name"))
        .containsExactly("year=2023", "year=2024");
    assertThat(seen.at("/partitions/0/rows").asInt()).isEqualTo(1200);
    assertThat(seen.get("columns").findValuesAsText("name")).containsExactly("id", "note");
    assertThat(seen.get("merge_saves_bytes").asLong())
        .isBetween(1L, seen.get("bytes").asLong() - merged);
    assertThat(advice.get("partitions")).isEqualTo(seen.get("partitions"));
    assertThat(advice.at("/merged/standard_bytes").asLong())
        .isBetween(merged * 9 / 10, merged * 11 / 10);
    assertThat(advice.at("/recommendation/command").asText()).endsWith("--merge");
    assertThat(inlay("inspect", lake).out())
        .contains("year=2024", "--merge would make 2 files of these 24");
    assertThat(inlay("advise", lake, "--seconds=0").out())
        .contains("merged: 2 files in place of 24");
    assertThat(inlay("advise", out, "--seconds=0", "--json").json().get("merged").isNull())
        .isTrue();
  }
}
