package dev.inlay.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonInputTest {
  @TempDir Path folder;

  @Test
  void keepsNestingAndTheDifferenceBetweenNullAndEmpty() throws IOException {
    String[] rows = {
      "{'a':[[1,null],[],null,[2]],'o':{'x':'','y':[{'z':true},null,{'z':null}]}}",
      "{'a':[],'o':{'x':null,'y':null}}",
      "{'a':null,'o':null}"
    };
    Converted converted = json(rows);
    assertThat(converted.rows()).containsExactly(rows);
    assertThat(converted.schema())
        .containsExactly("a list<list<int64>>", "o struct<x: string, y: list<struct<z: boolean>>>");
  }

  @Test
  void numbersKeepEveryDigitAndStringsStayStrings() throws IOException {
    String row =
        "{'id':12345678901234567890123456789012,'exact':0.12345678901234567890123,'ratio':1.234,"
            + "'zip':'12','word':'true','nan':'NaN','na':'NA','day':'01/02/2024'}";
    assertThat(json(row).rows()).containsExactly(row);
  }

  @Test
  void keysMayComeLateOrInAnyOrder() throws IOException {
    assertThat(json("{'a':1}", "", "{'A':'x','a':2}").rows())
        .containsExactly("{'a':1,'A':null}", "{'a':2,'A':'x'}");
  }

  @Test
  void valuesOfSeveralKindsAreKeptAndPointedOut() throws IOException {
    Converted converted = json("{'a':1.50,'b':[1]}", "{'a':'two','b':{'c':1.10}}");
    assertThat(converted.schema()).containsExactly("a string", "b json");
    assertThat(converted.rows().toString()).contains("'1.50'", "[1]", "1.10");
    assertThat(converted.report()).contains("a: kept as text", "line 2", "b: kept as JSON");
  }

  @Test
  void readsOneArrayOfObjectsAndNeedsNoFileName() {
    Path output = folder.resolve("out.parquet");
    Run.withInput("[\n {\"a\": 1},\n {\"a\": 2}\n]".getBytes(UTF_8), "convert", "-", output)
        .succeeded();
    assertThat(Converted.rowsOf(output)).containsExactly("{'a':1}", "{'a':2}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'a':1", "{'a':1,}", "{'a':1,'a':2}", "7", "oops", "{'a':'\\ud800'}"})
  void aBadRowIsAnErrorWithItsLineNumber(String row) throws IOException {
    assertThat(json("{'a':1}", "", row, "{'a':2}").error()).contains("line 3");
  }

  @Test
  void keysThatAreDataDoNotBecomeColumns() throws IOException {
    String[] rows =
        IntStream.range(0, 6000)
            .mapToObj(
                i -> "{'flat':{'k%d':1},'deep':{'a%d':{'b%d':1}}}".formatted(i, i % 100, i / 100))
            .toArray(String[]::new);
    assertThat(json(rows).schema()).containsExactly("flat json", "deep json");
  }

  @Test
  void endlessNestingIsRefused() throws IOException {
    assertThat(json("{'a':" + "[".repeat(100_000)).error()).contains("line 1", "depth");
  }

  private Converted json(String... rows) throws IOException {
    return Converted.text(folder, "in.jsonl", String.join("\n", rows).replace('\'', '"') + "\n");
  }
}
