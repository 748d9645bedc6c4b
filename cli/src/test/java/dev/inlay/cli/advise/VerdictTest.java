package dev.inlay.cli.advise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import dev.inlay.tables.measure.Advice;
import dev.inlay.tables.measure.Advice.Cost;
import dev.inlay.tables.measure.Advice.Line;
import dev.inlay.tables.measure.Advice.Stored;
import dev.inlay.tables.measure.Rewrite;
import dev.inlay.tables.measure.TableTotals;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static final Map<Rewrite, Cost> SMALLER =
      Map.of(Rewrite.RECOMPRESSED, new Cost(600, 1.5, 0));

  @Test
  void saysWhatToRunInOneLine() {
    assertThat(verdict(Map.of(), "lake").recommendation())
        .isEqualTo("Recommendation: leave these files alone.");
    assertThat(verdict(SMALLER, "lake").recommendation())
        .isEqualTo(
            "Recommendation: just recompress: inlay convert lake OUT --layout standard --codec zstd");
    assertThat(verdict(Map.of(Rewrite.DUAL, new Cost(1300, 0.5, 0.4)), "a", "b").recommendation())
        .isEqualTo("Recommendation: convert to dual, one path at a time: inlay convert PATH OUT");
  }

  @Test
  void comparesEachRewriteWithTheStandardFile() {
    assertThat(verdict(SMALLER, "lake").comparisons())
        .hasSize(4)
        .contains(
            "just recompress: 60% of the standard size, and scans take 1.5 times as long;"
                + " every Parquet reader reads it.");
    assertThat(verdict(Map.of(Rewrite.COMPACT, new Cost(700, 0.5, 1)), "lake").comparisons())
        .containsExactly(
            "just recompress: no change, since the codec is Zstandard already.",
            "dual: 100% of the standard size, and scans about as fast; every Parquet reader reads it.",
            "compact: 70% of the standard size, and scans 2.0 times as fast; only Inlay reads it.",
            "If only Inlay will read the data, compact pays: inlay convert lake OUT --layout compact");
  }

  @Test
  void aPathIsOneWordToTheShell() {
    assertThat(input("lake/k=1/a.parquet")).isEqualTo("lake/k=1/a.parquet");
    assertThat(input("lake/*.parquet")).isEqualTo("'lake/*.parquet'");
    assertThat(input("Ann's $HOME; x")).isEqualTo("'Ann'\\''s $HOME; x'");
    assertThat(input("-x")).isEqualTo("./-x");
    assertThat(input("two\nlines")).isEqualTo("PATH");
  }

  private static String input(String path) {
    String command = verdict(Map.of(), path).command(Rewrite.DUAL);
    return command.substring("inlay convert ".length(), command.lastIndexOf(" OUT"));
  }

  private static Verdict verdict(Map<Rewrite, Cost> unusual, String... paths) {
    Map<Rewrite, Cost> costs = new EnumMap<>(Rewrite.class);
    for (Rewrite rewrite : Rewrite.values()) {
      costs.put(rewrite, unusual.getOrDefault(rewrite, new Cost(1000, 1, 0)));
    }
    var stored = new Stored(1000, Set.of(Layout.STANDARD));
    var total = new Line("all files", "", costs);
    return new Verdict(
        new Advice("lake", 1, null, stored, new TableTotals(), Map.of(), 1, List.of(), total),
        List.of(paths),
        false,
        null);
  }
}
