package dev.inlay.parquet.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A short run of the fuzzing targets, without coverage to guide it. */
class ParsersTest {
  private static Seeds seeds;

  @BeforeAll
  static void writeSeeds() throws IOException {
    seeds = new Seeds();
  }

  @ParameterizedTest
  @EnumSource
  void aParserAcceptsItsSeedsAndRefusesDamageWithOurOwnException(Parsers parser)
      throws IOException {
    var random = new Random(1);
    int refused = 0;
    for (byte[] seed : seeds.of(parser)) {
      assertThat(parser.accepts(seed)).isTrue();
      for (int round = 0; round < 150; round++) {
        byte[] changed = seed.clone();
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
          changed[random.nextInt(changed.length)] = (byte) random.nextInt();
        }
        refused += parser.accepts(changed) ? 0 : 1;
      }
    }
    assertThat(refused).isPositive();
  }
}
