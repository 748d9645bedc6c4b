package dev.inlay.cli.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.inlay.cli.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDialectTest {
  private static final String CLEAN =
      """
      id,name,day,price
      1,Zoë,2024-01-31,1234.5
      2,Bo,2024-02-01,
      3,Al,2024-02-02,-0.25
      """;
  private static final List<String> ROWS =
      List.of(
          "{'id':1,'name':'Zoë','day':'2024-01-31','price':1234.5}",
          "{'id':2,'name':'Bo','day':'2024-02-01','price':null}",
          "{'id':3,'name':'Al','day':'2024-02-02','price':-0.25}");

  @TempDir Path folder;

  static Stream<Arguments> spellings() {
    String semicolons = CLEAN.replace(',', ';');
    String date = "(\\d{4})-(\\d\\d)-(\\d\\d)";
    return Stream.of(
        arguments("clean", CLEAN),
        arguments("semicolons", semicolons),
        arguments("tabs", CLEAN.replace(',', '\t')),
        arguments("bars", CLEAN.replace(',', '|')),
        arguments("decimal commas", semicolons.replace('.', ',')),
        arguments("thousands points", semicolons.replace('.', ',').replace("1234", "1.234")),
        arguments("thousands commas", CLEAN.replace("1234.5", "\"1,234.5\"")),
        arguments("byte-order mark", "\ufeff" + CLEAN),
        arguments("CRLF", CLEAN.replace("\n", "\r\n")),
        arguments("mixed line ends", CLEAN.replaceFirst("\n", "\r\n").strip()),
        arguments("blank lines", "\n" + CLEAN.replace("\n", "\n\n  \n")),
        arguments("title", "Sales\n\n" + CLEAN),
        arguments("padded title", "Sales,,,\n,,,\n" + CLEAN),
        arguments("title with a comma", "Sales, 2024\n" + semicolons.replace('.', ',')),
        arguments("export details", "Exported,2024-03-01\nBy,Zoë\n\n" + CLEAN),
        arguments("Excel's separator line", "sep=;\n" + semicolons),
        arguments("everything quoted", CLEAN.replaceAll("(?m)(^|,)([^,\n]*)", "$1\"$2\"")),
        arguments("spaces after commas", CLEAN.replace(",", ", ").replace("Bo", "\"Bo\"")),
        arguments("trailing commas", CLEAN.replace("\n", ",\n")),
        arguments("NA", CLEAN.replace(",\n", ",NA\n")),
        arguments("day first", CLEAN.replaceAll(date, "$3.$2.$1")),
        arguments("month first", CLEAN.replaceAll(date, "$2/$3/$1")),
        arguments(
            "month names",
            CLEAN.replaceAll(date, "$3 $2 $1").replace(" 01 ", " Jan ").replace(" 02 ", " Feb ")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("spellings")
  void givesTheSameTableAsACleanFile(String name, String text) throws IOException {
    Converted converted = csv(text);
    assertThat(converted.rows()).isEqualTo(ROWS);
    assertThat(converted.schema())
        .containsExactly("id int64", "name string", "day date", "price double");
  }

  @Test
  void readsEveryMemberOfAGzipFileAndRefusesOneCutShort() throws IOException {
    var zipped = new ByteArrayOutputStream();
    for (String line : CLEAN.lines().toList()) {
      try (var member = new GZIPOutputStream(zipped)) {
        member.write((line + "\n").getBytes(UTF_8));
      }
    }
    byte[] bytes = zipped.toByteArray();
    assertThat(Converted.bytes(folder, "in.csv.gz", bytes).rows()).isEqualTo(ROWS);
    assertThat(
            Converted.bytes(folder, "in.csv.gz", Arrays.copyOf(bytes, bytes.length - 12)).error())
        .contains("gzip");
  }

  @Test
  void readsStandardInput() {
    Path output = folder.resolve("out.parquet");
    Run.withInput(CLEAN.getBytes(UTF_8), "convert", "-", output).succeeded();
    assertThat(Converted.rowsOf(output)).isEqualTo(ROWS);
  }

  @Test
  void neverGuessesACharset() throws IOException {
    byte[] latin = CLEAN.getBytes(ISO_8859_1);
    assertThat(Converted.bytes(folder, "in.csv", latin).error()).contains("line 2", "--charset");
    assertThat(Converted.bytes(folder, "in.csv", latin, "--charset", "windows-1252").rows())
        .isEqualTo(ROWS);
    assertThat(Converted.bytes(folder, "in.csv", ("\ufeff" + CLEAN).getBytes(UTF_16LE)).rows())
        .isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5,6,7", "5", "5,\"open", "5,\"a\"b"})
  void aBadRowIsAnErrorWithItsLineNumber(String row) throws IOException {
    assertThat(csv("a,b\n1,\"two\nlines\"\n\n3,4\n" + row + "\n").error()).contains("line 6");
  }

  @Test
  void aHeaderIsNotMistakenForATitleWhenTheRowsAreBad() throws IOException {
    assertThat(csv("a,b\nx,y,z\nu,v,w\n").error()).contains("line 2");
    assertThat(csv("a,b\n1,2\n3\n4\n5\n").error()).contains("line 3");
    assertThat(csv("name\nLee, Ann\nRoe, Bo\n").error()).contains("line 1", "--delimiter none");
  }

  @Test
  void aFirstRowOfDataIsNeverTakenAsNames() throws IOException {
    assertThat(csv("Ann,31\nBo,45\n").error()).contains("line 1", "--no-header");
    assertThat(csv("Ann,31\nBo,45\n", "--no-header").rows())
        .containsExactly("{'column1':'Ann','column2':31}", "{'column1':'Bo','column2':45}");
    assertThat(csv("land,2023,2024\nNO,5.5,5.6\n").schema())
        .containsExactly("land string", "2023 double", "2024 double");
  }

  @Test
  void twoDelimitersThatBothFitNeedAHeaderOrAChoice() throws IOException {
    assertThat(csv("1,5;2,5\n3,5;4,5\n", "--no-header").error()).contains("--delimiter");
    assertThat(csv("a;b;c, d\n1;2;3,5\n4;5;6,5\n").schema())
        .containsExactly("a int64", "b int64", "c, d double");
  }

  @Test
  void twoHeaderRowsNeedAChoice() throws IOException {
    String text = "Who,,When,\n" + CLEAN;
    assertThat(csv(text).error()).contains("--skip-lines 1");
    assertThat(csv(text, "--skip-lines", "1").rows()).isEqualTo(ROWS);
  }

  @Test
  void emptyAndRepeatedNamesGetTheirOwn() throws IOException {
    assertThat(csv(",a,a,a_2\n1,2,3,4\n").rows())
        .containsExactly("{'column1':1,'a':2,'a_3':3,'a_2':4}");
  }

  @Test
  void aRowOfEmptyFieldsIsKeptAndPointedOut() throws IOException {
    Converted kept = csv(CLEAN + ",,,\n");
    assertThat(kept.rows()).hasSize(4);
    assertThat(kept.report()).contains("line 5", "--skip-empty-rows");
    assertThat(csv(CLEAN + ",,,\n", "--skip-empty-rows").rows()).isEqualTo(ROWS);
  }

  @Test
  void aSingleColumnKeepsItsCommasAndNulls() throws IOException {
    assertThat(csv("word\none\n\ntwo, three\nfour\n").rows())
        .containsExactly(
            "{'word':'one'}", "{'word':null}", "{'word':'two, three'}", "{'word':'four'}");
  }

  @Test
  void otherQuotingRulesAreNamedAndCanBeChosen() throws IOException {
    String spark = "a,b\n1,\"say \\\"hi\\\", c:\\\\\"\n";
    assertThat(csv(spark).error()).contains("line 2", "--quoting");
    assertThat(csv(spark, "--quoting", "backslash").rows())
        .containsExactly("{'a':1,'b':'say \\'hi\\', c:\\\\'}");
    assertThat(csv("a:b\n1:\"x\" y\n", "--quoting", "none", "--delimiter", ":").rows())
        .containsExactly("{'a':1,'b':'\\'x\\' y'}");
  }

  @Test
  void aHeaderAloneGivesNoRowsAndNothingAtAllIsAnError() throws IOException {
    Converted headerOnly = csv("a,b\n");
    assertThat(headerOnly.schema()).containsExactly("a string", "b string");
    assertThat(headerOnly.rows()).isEmpty();
    assertThat(csv("").error()).contains("in.csv", "empty");
  }

  private Converted csv(String text, String... options) throws IOException {
    return Converted.text(folder, "in.csv", text, options);
  }
}
