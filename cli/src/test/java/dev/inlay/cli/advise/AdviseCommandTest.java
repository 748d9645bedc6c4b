package dev.inlay.cli.advise;

import static dev.inlay.cli.Run.inlay;
import static dev.inlay.cli.Samples.DAYLIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.cli.Samples;
import dev.inlay.cli.StockFile;
import dev.inlay.tables.measure.Rewrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseCommandTest {
  @TempDir Path folder;

  @Test
  void aSmallFileIsMeasuredWholeAndMatchesItsConversions() throws IOException {
    JsonNode advice = inlay("advise", DAYLIGHT, "--seconds=0", "--json").succeeded().json();

    assertThat(advice.get("sampled_rows").asInt()).isEqualTo(Samples.DAYLIGHT_ROWS);
    assertThat(advice.get("columns")).hasSize(8);
    assertThat(advice.findValues("seconds")).hasSize(45).allMatch(time -> time.asDouble() > 0);
    assertSizesWithin(1, advice, DAYLIGHT);
  }

  @Test
  void aSampleCoversTheStartMiddleAndEndOfALargerFile() throws IOException {
    Random random = new Random(9);
    Path file =
        StockFile.write(
            folder.resolve("in.parquet"),
            "required int64 x;",
            90_000,
            (group, row) -> group.add(0, random.nextLong() >>> (40 - row / 30_000 * 16)));
    JsonNode advice =
        inlay("advise", file, "--seconds=0", "--sample-rows=30000", "--json").succeeded().json();

    assertThat(advice.get("sampled_rows").asInt()).isEqualTo(30_000);
    assertSizesWithin(20, advice, file);
  }

  @Test
  void printsATableAndWritesAPageWithChartsAndAMap() {
    Path page = folder.resolve("page.html");
    var run = inlay("advise", DAYLIGHT, "--seconds=0", "--sample-rows=300", "--html", page);

    assertThat(run.succeeded().out())
        .contains(
            "just recompress", "dual embeds", "Recommendation: ", "position.latitude", "whole file")
        .contains("Estimated from 300 of 14,600 rows", "only Inlay reads it");
    assertThat(run.err()).isEmpty();
    assertThat(page).content().contains("class=\"bars\"", "position.latitude", "<svg");
  }

  @Test
  void aFolderIsMeasuredAsTheFilesThatConvertWouldWrite() throws IOException {
    Random random = new Random(3);
    Path lake = folder.resolve("lake");
    for (int k = 0; k < 6; k++) {
      boolean late = k > 2;
      StockFile.write(
          Files.createDirectories(lake.resolve("k=" + k)).resolve("a.parquet"),
          late ? "required int64 x; required binary note (STRING);" : "required int32 x;",
          10_000,
          (group, row) -> {
            if (late) {
              group.append("x", (long) random.nextInt(1 << 20)).add("note", "order " + row * 31);
            } else {
              group.add("x", random.nextInt(1 << 20));
            }
          });
    }
    JsonNode advice = inlay("advise", lake, "--seconds=0", "--json").succeeded().json();

    assertThat(advice.get("sampled_rows").asInt()).isEqualTo(60_000);
    assertThat(advice.get("columns").findValuesAsText("name"))
        .containsExactlyInAnyOrder("x", "note");
    for (Rewrite rewrite : Rewrite.values()) {
      String layout = rewrite.name().toLowerCase(Locale.ROOT);
      Path converted = convert(lake, rewrite);
      assertThat(advice.at("/total/" + layout + "/bytes").asLong())
          .as(layout)
          .isCloseTo(
              inlay("inspect", converted, "--json").json().get("bytes").asLong(),
              withinPercentage(10));
    }
    Path page = folder.resolve("page.html");
    var run = inlay("advise", lake + "/k=[15]", "--seconds=0", "--sample-rows=300", "--html", page);
    assertThat(run.succeeded().out()).contains("all files", "from 300 of 20,000 rows");
    assertThat(page).content().contains("note").doesNotContain("Map of the file");
  }

  @Test
  void theSamePagesHaveOneTimeAndColumnsAreSortedByGain() throws IOException {
    Path zstandard = convert(DAYLIGHT, Rewrite.RECOMPRESSED);
    JsonNode advice = inlay("advise", zstandard, "--seconds=0", "--json").succeeded().json();
    JsonNode dual =
        inlay("advise", convert(zstandard, Rewrite.DUAL), "--seconds=0", "--json").json();

    for (JsonNode column : advice.get("columns")) {
      assertThat(column.get("recompressed")).isEqualTo(column.get("standard"));
      assertThat(column.get("dual_recompressed")).isEqualTo(column.get("dual"));
      String pages = column.at("/dual/embedded_share").asDouble() == 1 ? "compact" : "standard";
      assertThat(column.at("/dual/seconds")).isEqualTo(column.get(pages).get("seconds"));
    }
    assertThat(advice.get("columns").findValues("gain_seconds"))
        .map(JsonNode::asDouble)
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(dual.at("/total/standard/bytes").asLong())
        .isCloseTo(Files.size(zstandard), withinPercentage(1));
  }

  @Test
  void aFileWithoutRowsIsRefused() throws IOException {
    Path file = StockFile.write(folder.resolve("in"), "required int32 x;", 0, (group, row) -> {});

    assertThat(inlay("advise", file).failed(1)).contains("no rows");
  }

  private Path convert(Path input, Rewrite rewrite) {
    String layout = rewrite.layout().name().toLowerCase(Locale.ROOT);
    Path output = folder.resolve(rewrite.name());
    List<Object> arguments = new ArrayList<>(List.of("convert", input, output, "--layout", layout));
    arguments.addAll(rewrite.recompresses() ? List.of("--codec", "zstd") : List.of());
    inlay(arguments.toArray()).succeeded();
    return output;
  }

  private void assertSizesWithin(int percent, JsonNode advice, Path file) throws IOException {
    for (Rewrite rewrite : Rewrite.values()) {
      String layout = rewrite.name().toLowerCase(Locale.ROOT);
      long actual = Files.size(convert(file, rewrite));
      assertThat(advice.at("/total/" + layout + "/bytes").asLong())
          .as(layout)
          .isCloseTo(actual, withinPercentage(percent));
    }
  }
}
