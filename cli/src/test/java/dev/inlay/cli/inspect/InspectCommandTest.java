package dev.inlay.cli.inspect;

import static dev.inlay.cli.Run.inlay;
import static dev.inlay.cli.Samples.DAYLIGHT;
import static dev.inlay.cli.Samples.DAYLIGHT_ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.cli.Samples;
import dev.inlay.cli.StockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"standard", "dual", "compact"})
  void jsonGivesTheLayoutDecodersAndEachCopysSize(String layout) throws IOException {
    Path file = Samples.convert(DAYLIGHT, folder.resolve("out"), layout);
    JsonNode json = inlay("inspect", file, "--json", "--decoders=none").succeeded().json();

    assertThat(json.get("layout").asText()).isEqualTo(layout);
    assertThat(json.get("rows").asInt()).isEqualTo(DAYLIGHT_ROWS);
    assertThat(json.get("bytes").asLong()).isEqualTo(Files.size(file));
    assertThat(json.get("other_bytes").asLong()).isBetween(1L, 5000L);
    assertThat(json.get("decoders").isEmpty()).isEqualTo(layout.equals("standard"));
    for (JsonNode decoder : json.get("decoders")) {
      assertThat(decoder.get("name").asText()).isNotEmpty();
      assertThat(decoder.get("sha256").asText()).matches("[0-9a-f]{64}");
      assertThat(decoder.get("bytes").asInt()).isPositive();
    }
    assertThat(json.get("columns")).hasSize(8);
    for (JsonNode column : json.get("columns")) {
      assertThat(column.get("standard_bytes").asLong() == 0).isEqualTo(layout.equals("compact"));
      assertThat(column.get("embedded_bytes").asLong() == 0).isEqualTo(layout.equals("standard"));
    }
  }

  @Test
  void showsEachCascadeAsATreeWithBytesPerValue() {
    Path file =
        Samples.convert(DAYLIGHT, folder.resolve("out"), "compact", "--encoding=place=dictionary");

    assertThat(inlay("inspect", file).succeeded().out())
        .contains("layout    compact", "bytes/value")
        .containsPattern("place +string +embedded +[\\d.]+ k?B +0\\.\\d{3} +.*")
        .containsPattern("dictionary\n +[│ ]*[├└]─ \\w+: \\w+");
  }

  @Test
  void saysWhyAColumnHasNoEmbeddedCopy() throws IOException {
    Path file = folder.resolve("out");
    inlay("convert", DAYLIGHT, file, "--overhead=0", "--encoding=place=standard", "--codec=gzip")
        .succeeded();
    Path page = folder.resolve("page.html");

    assertThat(inlay("inspect", file, "--html", page).succeeded().out())
        .containsPattern("day .*\n +not embedded: over the allowance\n")
        .containsPattern("place .*\n +not embedded: kept standard by request\n");
    assertThat(page).content().contains("not embedded: over the allowance");
    assertThat(inlay("inspect", file, "--json").json().at("/columns/1/not_embedded"))
        .hasToString("[{\"reason\":\"excluded\",\"chunks\":1}]");
    assertThat(inlay("inspect", DAYLIGHT).succeeded().out()).doesNotContain("not embedded");
  }

  @Test
  void countsTheRowGroupsThatLackACopy() throws IOException {
    var random = new Random(1);
    var schema = Types.buildMessage().required(PrimitiveTypeName.INT64).named("n").named("m");
    Path input =
        StockFile.write(
            folder.resolve("in"),
            schema,
            150_000,
            (group, row) -> group.add(0, row < 50_000 ? (long) row : random.nextLong() >>> 24));
    Path file = folder.resolve("out");
    inlay("convert", input, file, "--row-group-rows=50000", "--codec=gzip").succeeded();

    assertThat(inlay("inspect", file).succeeded().out())
        .contains("sequence (1 of 3 chunks)", "not embedded: over the allowance (2 of 3 chunks)");
    assertThat(inlay("inspect", file, "--json").json().at("/columns/0/not_embedded"))
        .hasToString("[{\"reason\":\"over_allowance\",\"chunks\":2}]");
  }

  @Test
  void aFolderIsListedWithTotalsAndItsBadFileReported() throws IOException {
    Files.copy(DAYLIGHT, Files.createDirectory(folder.resolve("part=1")).resolve("a.parquet"));
    Files.copy(DAYLIGHT, folder.resolve("b.parquet"));
    Files.createFile(folder.resolve("c.parquet"));
    var text = inlay("inspect", folder, "--html", folder.resolve("_page.html"));
    JsonNode json = inlay("inspect", folder, "--json").json();

    assertThat(text.failed(1)).contains("c.parquet");
    assertThat(text.out()).contains("part=1/a.parquet").containsPattern("2 files +29,200");
    assertThat(folder.resolve("_page.html")).content().contains("part=1/a.parquet");
    assertThat(json.get("failed").asInt()).isEqualTo(1);
    assertThat(json.get("files").findValuesAsText("layout"))
        .containsExactly("standard", "standard");
  }

  @Test
  void namesFromAFileStayTextOnTheTerminalAndInThePage() throws IOException {
    String name = "</title><script>%s\u001b[2J";
    var schema = Types.buildMessage().required(PrimitiveTypeName.INT32).named(name).named("m");
    Path file = StockFile.write(folder.resolve("in"), schema, 1, (group, row) -> group.add(0, 1));
    Path page = folder.resolve("page.html");

    assertThat(inlay("inspect", file, "--html", page).succeeded().out())
        .contains("<script>%s\\u001b[2J");
    assertThat(page)
        .content()
        .contains("&lt;script&gt;%s\\u001b[2J", "<svg", "row group 0")
        .doesNotContain("<script", "src=", "href=", "url(");
  }

  @Test
  void aPageReplacesNothingUnlessForcedAndNeverTheInput() throws IOException {
    Path file = Files.copy(DAYLIGHT, folder.resolve("in.parquet"));
    Path page = Files.writeString(folder.resolve("page.html"), "mine");

    assertThat(inlay("inspect", file, "--html", page).failed(1)).contains("--force");
    assertThat(page).hasContent("mine");
    assertThat(inlay("inspect", file, "--html", file, "--force").failed(2)).contains("an input");
    inlay("inspect", file, "--html", page, "--force").succeeded();
    assertThat(page).content().startsWith("<!DOCTYPE html>");
  }
}
