package dev.inlay.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlay.cli.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowFormatTest {
  private static final String HOSTILE = "a\u001b[2J\u009b\u007f\u202e\r\nb";

  @Test
  void csvKeepsNullApartFromTheEmptyString() throws IOException {
    assertThat(write(RowFormat.CSV, false, null, "", "a,\"b\"", " c"))
        .isEqualTo("v\n\n\"\"\n\"a,\"\"b\"\"\"\n\" c\"\n");
  }

  @Test
  void csvQuotesTextThatLooksLikeAnotherType() throws IOException {
    assertThat(write(RowFormat.CSV, false, "1.50", "NA", "true", true, 1.5))
        .isEqualTo("v\n\"1.50\"\n\"NA\"\n\"true\"\ntrue\n1.5\n");
  }

  @Test
  void csvKeepsFormulasAndControlCharactersExactly() throws IOException {
    assertThat(write(RowFormat.CSV, false, "=1+1", HOSTILE))
        .isEqualTo("v\n=1+1\n\"" + HOSTILE + "\"\n");
  }

  @Test
  void spreadsheetOutputKeepsTextAsTextAndNumbersAsNumbers() throws IOException {
    assertThat(write(RowFormat.SPREADSHEET, false, "=1+1", "\t@A1", "-x", -5, "a;=1"))
        .isEqualTo("\ufeffv\n'=1+1\n\"'\t@A1\"\n'-x\n-5\n\"a;=1\"\n");
  }

  @Test
  void nothingThatReachesATerminalHoldsAControlCharacter() throws IOException {
    for (RowFormat format : RowFormat.values()) {
      assertThat(write(format, true, HOSTILE))
          .contains("[2J")
          .doesNotContain("\u001b", "\u009b", "\u007f", "\u202e", "\r");
    }
  }

  @Test
  void jsonLinesReadBackToTheSameText() throws IOException {
    String text = HOSTILE + "\\\"\0é😀";

    assertThat(new ObjectMapper().readTree(write(RowFormat.JSONL, true, text)).get("v").asText())
        .isEqualTo(text);
  }

  @Test
  void jsonLinesSpellEveryKindOfValue() throws IOException {
    String lines =
        write(
            RowFormat.JSONL,
            false,
            Double.NaN,
            -0.0,
            0.1f,
            new BigDecimal("1E-10"),
            new byte[] {0, 'a', '\\'},
            LocalDateTime.of(2026, 1, 2, 3, 0),
            new Entries(List.of(1, 1), Arrays.asList(null, List.of())));

    assertThat(lines.lines().map(line -> line.substring(5, line.length() - 1)))
        .containsExactly(
            "\"NaN\"",
            "-0.0",
            "0.1",
            "0.0000000001",
            "\"\\\\x00a\\\\x5C\"",
            "\"2026-01-02T03:00:00\"",
            "{\"1\":null,\"1\":[]}");
  }

  @Test
  void tablesAlignNumbersAndWideCharacters() throws IOException {
    assertThat(write(RowFormat.TABLE, false, 7, null)).isEqualTo("   v\n----\n   7\nNULL\n");
    assertThat(write(RowFormat.TABLE, false, "東京")).isEqualTo("v\n----\n東京\n");
  }

  @Test
  void aLongTableStreamsEveryRowUncut() throws IOException {
    Object[] values = Collections.nCopies(3000, "x").toArray();
    values[2999] = "y".repeat(500);

    assertThat(write(RowFormat.TABLE, false, values)).hasLineCount(3002).contains("y".repeat(500));
  }

  private static String write(RowFormat format, boolean terminal, Object... values)
      throws IOException {
    var out = new ByteArrayOutputStream();
    var streams =
        new Streams(
            InputStream.nullInputStream(), out, OutputStream.nullOutputStream(), terminal, false);
    RowWriter writer = format.open(List.of("v"), streams);
    for (Object value : values) {
      writer.write(Collections.singletonList(value));
    }
    writer.finish();
    return out.toString(UTF_8);
  }
}
