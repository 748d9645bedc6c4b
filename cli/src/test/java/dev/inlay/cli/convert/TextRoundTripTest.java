package dev.inlay.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlay.cli.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextRoundTripTest {
  private static final Path ROOT = Path.of(System.getProperty("inlay.root"));
  private static final List<String> STRINGS =
      List.of(
          "",
          " ",
          "7",
          "\n",
          "# a",
          "% a",
          "// a",
          "NA",
          "null",
          "TRUE",
          "NaN",
          "1.50",
          "1.0",
          "001",
          "1e5",
          "1 000",
          "1,5",
          "a,b",
          "a;b",
          "\"",
          "\\",
          "a\nb",
          "a\r\nb",
          "#",
          " x ",
          "31/01/2024",
          "é😀",
          "=1+1");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void whatCatWritesReadsBackToTheSameValues(String format) throws IOException {
    Random random = new Random(7);
    var mapper = new ObjectMapper();
    StringBuilder rows = new StringBuilder();
    for (int i = 0; i < 200; i++) {
      var row = mapper.createObjectNode();
      row.put("long", random.nextLong());
      row.put("double", i == 3 ? Double.NaN : Double.longBitsToDouble(random.nextLong()));
      row.put("decimal", new BigDecimal(new BigInteger(100, random), 9));
      row.put("at", Instant.ofEpochSecond(random.nextInt(), 123_456_789).toString());
      for (int s = 0; s < STRINGS.size(); s++) {
        row.put("only " + s, STRINGS.get(s));
      }
      row.put("any", STRINGS.get(random.nextInt(STRINGS.size())));
      rows.append(i % 50 == 49 ? "{}" : row.toString()).append('\n');
    }
    Converted original = Converted.text(folder, "in.jsonl", rows.toString());
    List<String> expected = original.rows();
    Converted again = Converted.bytes(folder, "again." + format, cat(original.output(), format));
    assertThat(again.rows()).isEqualTo(expected);
    assertThat(again.schema()).isEqualTo(original.schema());
  }

  @ParameterizedTest
  @ValueSource(strings = {"code", "code, raw"})
  void blankStringsBesideDigitsReadBackFromCsv(String name) throws IOException {
    for (String blank : List.of(" ", "\\n", "\\t", "")) {
      String json = "{'%1$s':'7'}\n{'%1$s':'%2$s'}\n{'%1$s':null}\n".formatted(name, blank);
      Converted original = Converted.text(folder, "in.jsonl", json.replace('\'', '"'));
      Converted again = Converted.bytes(folder, "again.csv", cat(original.output(), "csv"));
      assertThat(again.rows()).isEqualTo(json.lines().toList());
    }
  }

  @Test
  void theNestedSampleReadsBackFromJsonLines() throws IOException {
    Path sample = ROOT.resolve("fixtures/sample.parquet");
    byte[] text = cat(sample, "jsonl");
    Converted again = Converted.bytes(folder, "sample.jsonl", text);
    // A decimal comes back as a double, without the zeros at its end.
    assertThat(again.rows())
        .isEqualTo(
            Converted.rowsOf(sample).stream()
                .map(row -> row.replaceAll("(\\.\\d+?)0+([,}])", "$1$2"))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "nyc_taxi.csv, pickup_datetime timestamp",
    "nyc_weather.csv, wind_gust double",
    "stock_prices.csv, Date date"
  })
  void realFilesKeepEveryValue(String name, String column) throws IOException {
    Path file = real(name);
    Converted converted = Converted.bytes(folder, name, Files.readAllBytes(file), "--overhead=all");
    assertThat(converted.schema()).contains(column);
    List<String> before = Files.readAllLines(file);
    List<String> after = new String(cat(converted.output(), "csv"), UTF_8).lines().toList();
    assertThat(after).hasSameSizeAs(before);
    for (int i = 1; i < before.size(); i++) {
      assertThat(canonical(after.get(i))).isEqualTo(canonical(before.get(i)));
    }
  }

  @Test
  void aListOfAddressesKeepsItsFirstLineAndItsCommas() throws IOException {
    byte[] urls = Files.readAllBytes(real("urls.txt"));
    assertThat(Converted.bytes(folder, "urls.txt", urls).error()).contains("--no-header");
    assertThat(Converted.bytes(folder, "urls.txt", urls, "--no-header", "--overhead=all").rows())
        .hasSize(30_000)
        .anyMatch(row -> row.contains(","));
  }

  private static List<Object> canonical(String line) {
    return Stream.of(line.replace("\"", "").replace(' ', 'T').split(",", -1))
        .<Object>map(
            cell ->
                cell.matches("-?[\\d.]+([eE][-+]?\\d+)?")
                    ? (Object) Double.valueOf(cell)
                    : cell.replaceFirst("^NA$", ""))
        .toList();
  }

  private static Path real(String name) {
    Path file = ROOT.resolve("../shared/data/real").resolve(name);
    assumeTrue(Files.exists(file), "the public data is absent");
    return file;
  }

  private static byte[] cat(Path file, String format) {
    return Run.inlay("cat", file, "--format", format, "--strict").succeeded().bytes();
  }
}
