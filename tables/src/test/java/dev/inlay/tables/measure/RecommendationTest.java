package dev.inlay.tables.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import dev.inlay.tables.measure.Advice.Cost;
import dev.inlay.tables.measure.Advice.Line;
import dev.inlay.tables.measure.Advice.Stored;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every rewrite starts at 1,000 bytes and one second. */
class RecommendationTest {
  private final Map<Rewrite, Cost> costs = new EnumMap<>(Rewrite.class);

  RecommendationTest() {
    for (Rewrite rewrite : Rewrite.values()) {
      set(rewrite, 1000, 1);
    }
  }

  @Test
  void smallGainsLeaveTheFileAlone() {
    set(Rewrite.RECOMPRESSED, 910, 1);
    set(Rewrite.DUAL, 1100, 0.85);
    set(Rewrite.COMPACT, 950, 0.85);

    assertThat(forStandard().rewrite()).isEmpty();
    assertThat(forStandard().compactPays()).isFalse();
  }

  @Test
  void zstandardsGainIsNotCreditedToInlay() {
    set(Rewrite.RECOMPRESSED, 600, 0.5);
    set(Rewrite.DUAL_RECOMPRESSED, 700, 0.48);
    set(Rewrite.COMPACT, 590, 0.48);

    assertThat(forStandard().rewrite()).contains(Rewrite.RECOMPRESSED);
    assertThat(forStandard().compactPays()).isFalse();
  }

  @Test
  void norIsTheTimeThatZstandardWouldAdd() {
    set(Rewrite.RECOMPRESSED, 600, 2);
    set(Rewrite.DUAL_RECOMPRESSED, 700, 1);

    assertThat(forStandard().rewrite()).contains(Rewrite.RECOMPRESSED);
  }

  @Test
  void dualMustAddAsMuchSpeedAsSize() {
    set(Rewrite.DUAL, 1300, 0.7);
    assertThat(forStandard().rewrite()).contains(Rewrite.DUAL);

    set(Rewrite.DUAL, 1800, 0.7);
    assertThat(forStandard().rewrite()).isEmpty();
  }

  @Test
  void dualIsRecompressedWhereThatPaysToo() {
    set(Rewrite.RECOMPRESSED, 700, 1.2);
    set(Rewrite.DUAL, 1300, 0.5);
    set(Rewrite.DUAL_RECOMPRESSED, 900, 0.6);

    assertThat(forStandard().rewrite()).contains(Rewrite.DUAL_RECOMPRESSED);
  }

  @Test
  void compactIsOfferedButNeverChosenForOtherReadersFiles() {
    set(Rewrite.COMPACT, 500, 0.2);
    assertThat(forStandard().rewrite()).isEmpty();
    assertThat(forStandard().compactPays()).isTrue();

    set(Rewrite.COMPACT, 500, 1.2);
    assertThat(forStandard().compactPays()).isFalse();

    set(Rewrite.COMPACT, 1200, 0.2);
    assertThat(forStandard().compactPays()).isFalse();
  }

  @Test
  void aConvertedTableStaysOnlyWhileItsLayoutPays() {
    assertThat(recommend(1000, Layout.COMPACT).rewrite()).contains(Rewrite.STANDARD);
    assertThat(recommend(1300, Layout.DUAL).rewrite()).contains(Rewrite.STANDARD);

    set(Rewrite.DUAL, 1300, 0.5);
    set(Rewrite.COMPACT, 800, 0.4);
    assertThat(recommend(800, Layout.COMPACT).rewrite()).isEmpty();
    assertThat(recommend(1300, Layout.DUAL).rewrite()).isEmpty();
    assertThat(recommend(1800, Layout.DUAL).rewrite()).contains(Rewrite.DUAL);
    assertThat(recommend(1200, Layout.DUAL, Layout.STANDARD).rewrite()).contains(Rewrite.DUAL);
  }

  private void set(Rewrite rewrite, long bytes, double seconds) {
    costs.put(rewrite, new Cost(bytes, seconds, 0));
  }

  private Recommendation forStandard() {
    return recommend(1000, Layout.STANDARD);
  }

  private Recommendation recommend(long bytes, Layout... layouts) {
    return Recommendation.of(new Stored(bytes, Set.of(layouts)), new Line("all", "", costs));
  }
}
