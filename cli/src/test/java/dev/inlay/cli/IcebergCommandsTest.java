package dev.inlay.cli;

import static dev.inlay.cli.Run.inlay;
import static dev.inlay.cli.Samples.DAYLIGHT;
import static dev.inlay.cli.Samples.DAYLIGHT_ROWS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each command on an Iceberg table. */
class IcebergCommandsTest {
  private static final int LIVE = 2 * DAYLIGHT_ROWS - IcebergSample.DELETED;

  @TempDir static Path warehouse;
  private static Path table;
  private static Path catalog;

  @BeforeAll
  static void writeTable() throws IOException {
    table = warehouse.resolve("db/days");
    IcebergSample.create(DAYLIGHT, table);
    catalog = Files.writeString(warehouse.resolve(".lake"), "type=hadoop\nwarehouse=" + warehouse);
  }

  private static List<String> query(String sql) {
    return inlay("query", sql, "--format", "csv").succeeded().lines().stream().skip(1).toList();
  }

  @Test
  void aDriverDoesNotLogAMalformedUri(@TempDir Path folder) throws IOException {
    String settings = "type=jdbc\nwarehouse=%s\nuri=jdbc:postgresql://127.0.0.1:1?password=hunter2";
    Path file = Files.writeString(folder.resolve("c"), settings.formatted(folder));
    var logged = new ByteArrayOutputStream();
    var handler = new StreamHandler(logged, new SimpleFormatter());
    Logger.getLogger("").addHandler(handler);

    Run run = inlay("cat", "db.days", "--catalog", file);

    Logger.getLogger("").removeHandler(handler);
    handler.close();
    assertThat(run.err()).contains("Unable to parse URL").doesNotContain("hunter2");
    assertThat(logged.toString(UTF_8)).doesNotContain("hunter2");
  }

  @Test
  void catPrintsLiveRowsUnderTodaysNames() {
    String[] first = {"day,town,copy", "2025-01-06,Longyearbyen,2"};
    for (List<?> name :
        List.of(
            List.of(table, "--strict"),
            List.of(table.resolve("metadata/v5.metadata.json"), "--strict"),
            List.of("db.days", "--catalog=" + catalog))) {
      Run run =
          inlay(
              "cat",
              name.get(0),
              name.get(1),
              "--where=copy = 2",
              "--columns=day,town,copy",
              "--limit=1",
              "--format=csv");
      assertThat(run.succeeded().lines()).containsExactly(first);
    }
    assertThat(
            inlay(
                    "cat",
                    table,
                    "--snapshot=whole",
                    "--columns=day,place",
                    "--rows=14600",
                    "--format=csv")
                .lines())
        .containsExactly("day,place", "2025-01-01,Longyearbyen");
  }

  @Test
  void scanCountsWhatPartitionsAndDeletesLeftOut() throws IOException {
    JsonNode scan = inlay("scan", table, "--where", "copy > 1", "--json").succeeded().json();

    assertThat(scan.get("rows").asInt()).isEqualTo(DAYLIGHT_ROWS - IcebergSample.DELETED);
    assertThat(scan.get("files_read").asInt()).isOne();
    assertThat(scan.at("/skipped_rows/partitions").asInt()).isEqualTo(DAYLIGHT_ROWS);
    assertThat(scan.at("/skipped_rows/deletes").asInt()).isEqualTo(IcebergSample.DELETED);
  }

  @Test
  void inspectAndVerifyListTheSnapshotsFiles() throws IOException {
    Files.copy(DAYLIGHT, table.resolve("data/uncommitted.parquet"));

    assertThat(inlay("inspect", table).succeeded().out())
        .contains(
            "Iceberg format version 3", "town string", "whole", "data/copy=2/imported.parquet")
        .contains("1 file for 1 data file")
        .doesNotContain("uncommitted", "--merge");
    assertThat(inlay("inspect", table, "--json").succeeded().json().at("/table/snapshots"))
        .hasSize(2);
    assertThat(inlay("verify", "db.days", "--catalog", catalog).succeeded().out())
        .contains("2 files ok");
  }

  @Test
  void adviseProposesOnlyWhatATableAllows() {
    Run run = inlay("advise", "db.days", "--catalog", catalog, "--seconds=0", "--sample-rows=900");

    assertThat(run.succeeded().out())
        .contains("29,100")
        .doesNotContain(" OUT", "--merge", "--layout compact");
  }

  @Test
  void readInlayTakesAFolderACatalogAndASnapshot() {
    assertThat(
            query(
                """
                SELECT (SELECT count(*) FROM read_inlay('%1$s')),
                  (SELECT count(place) FROM read_inlay('%1$s', snapshot = 'whole')),
                  (SELECT count(*) FROM read_inlay('db.days', catalog = '%2$s') WHERE town = 'Tromsø' AND copy = 2),
                  (SELECT count(DISTINCT filename) FROM read_inlay('%1$s', filename = true)),
                  (SELECT typeof(sunrise) FROM read_inlay('%1$s') LIMIT 1)
                """
                    .formatted(table, catalog)))
        .containsExactly(LIVE + ",29200,725,2,TIMESTAMP WITH TIME ZONE");
  }

  @Test
  void dictionaryCodesLoseTheirDeletedRowsToo() {
    String towns = "SELECT %s, count(*), min(day) FROM %s GROUP BY ALL ORDER BY ALL";
    String plain =
        "read_parquet('%s', file_row_number = true) WHERE file_row_number >= %d"
            .formatted(DAYLIGHT, IcebergSample.DELETED);

    assertThat(query(towns.formatted("town", "read_inlay('" + table + "') WHERE copy = 2")))
        .isEqualTo(query(towns.formatted("place", plain)));
  }

  @Test
  void aDatabasesLimitsHoldForEveryFileOfATable(@TempDir Path open) throws IOException {
    Path pointer =
        Files.copy(table.resolve("metadata/v5.metadata.json"), open.resolve("v5.metadata.json"));
    String limits = "SET allowed_directories = ['%s']; SET enable_external_access = false; ";
    String count = "SELECT count(*) FROM read_inlay(%s)";

    assertThat(query(limits.formatted(table) + count.formatted("'" + table + "'")))
        .containsExactly("" + LIVE);
    for (String source : List.of("'" + pointer + "'", "'db.days', catalog = '" + catalog + "'")) {
      assertThat(inlay("query", limits.formatted(open) + count.formatted(source)).failed(1))
          .contains("Permission Error");
    }
  }

  @Test
  void aTableWithoutRowsStillHasColumns(@TempDir Path empty) {
    IcebergSample.empty(empty);

    assertThat(inlay("cat", empty, "--format=csv").succeeded().lines())
        .containsExactly("day,place,sunrise,noon_elevation,copy");
    assertThat(inlay("cat", empty, "--format=arrow").succeeded().bytes()).isNotEmpty();
    assertThat(query("SELECT count(day) FROM read_inlay('" + empty + "')")).containsExactly("0");
    assertThat(inlay("inspect", empty).succeeded().out()).contains("none yet");
    assertThat(inlay("convert", empty, "--in-place").succeeded().out()).contains("0 files");
  }

  @Test
  void noPathIntoOrAboveATableGivesDeletedRows() {
    for (Object path :
        List.of(table.resolve("data"), warehouse, table + "/data/*/*.parquet", table + "*")) {
      assertThat(inlay("cat", path).failed(1)).contains("an Iceberg table", "name that folder");
      assertThat(inlay("convert", path, "--in-place").failed(1)).contains("an Iceberg table");
    }
    assertThat(inlay("cat", table, DAYLIGHT).failed(1)).contains("no other path");
    assertThat(inlay("query", "FROM read_inlay(['%s', '%s'])".formatted(table, table)).failed(1))
        .contains("no other path");
  }

  @Test
  void convertsPartitionByPartitionAndBack(@TempDir Path own) throws IOException {
    IcebergSample.create(DAYLIGHT, own);
    List<String> rows = inlay("cat", own, "--format=csv").lines().stream().sorted().toList();

    assertThat(inlay("convert", own, "--in-place", "--where", "copy = 2").succeeded().out())
        .contains("1 file converted, 0 skipped", "14,500 rows");
    assertThat(inlay("convert", own, "--in-place").succeeded().out())
        .contains("1 file converted, 1 skipped");
    assertThat(inlay("scan", own, "--strict", "--json").json().get("sandbox_pages").asInt())
        .isPositive();
    assertThat(inlay("cat", own, "--format=csv").lines().stream().sorted().toList())
        .isEqualTo(rows);

    inlay("convert", own, "--in-place", "--layout", "standard").succeeded();
    assertThat(inlay("scan", own, "--json").json().get("sandbox_pages").asInt()).isZero();
    assertThat(inlay("cat", own, "--format=csv").lines().stream().sorted().toList())
        .isEqualTo(rows);
  }

  @Test
  void optionsThatDoNotSuitAreUsageErrors() {
    assertThat(inlay("convert", table, "--in-place", "--layout=compact").failed(2))
        .contains("other engines");
    assertThat(inlay("convert", table, "--in-place", "--sort-by=day").failed(2))
        .contains("sort order");
    assertThat(inlay("convert", table, "--in-place", "--where=place = 'x'").failed(2))
        .contains("place");
    assertThat(inlay("convert", table, "--in-place", "--where=noon_elevation > 1").failed(2))
        .contains("partitioned by");
    assertThat(inlay("convert", DAYLIGHT, "--in-place", "--where=1 = day").failed(2))
        .contains("Iceberg");
    assertThat(inlay("convert", "db.days", "out", "--catalog", catalog).failed(2))
        .contains("--in-place");
    assertThat(inlay("cat", DAYLIGHT, "--snapshot=1").failed(2)).contains("Iceberg");
    assertThat(inlay("cat", table, "--snapshot=1").failed(1)).contains("no snapshot");
  }
}
