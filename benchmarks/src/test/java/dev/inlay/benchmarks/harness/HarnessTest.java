package dev.inlay.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HarnessTest {
  private final List<String> timed = new ArrayList<>();

  private Contest contest(Set<String> only, int secondAnswer) {
    return new Contest("task", new Settings(only, 2, 0, 0))
        .add("first", () -> 1, () -> timed.add("first"))
        .add("second", () -> secondAnswer, () -> timed.add("second"));
  }

  @Test
  void nothingIsTimedWhenAnswersDiffer() {
    assertThatThrownBy(() -> contest(Set.of(), 2).run()).hasMessageContaining("first=1, second=2");
    assertThat(timed).isEmpty();
  }

  @Test
  void contendersWarmUpAndThenTakeTurns() throws Exception {
    contest(Set.of(), 1).run();

    assertThat(timed).containsExactly("first", "second", "first", "second", "first", "second");
  }

  @Test
  void aCommandIsChargedItsUserAndSystemTimeButNotTheShells() {
    assertThat(Fork.childrenSeconds("0m0.010000s 0m0.020000s\n1m2.500000s 0m0,250s\n"))
        .isEqualTo(62.75);
  }

  @Test
  void aCommandThatFailsIsNoResult() {
    var contest = contest(Set.of(), 1).addCommand("third", () -> 1, List.of("false"));

    assertThatThrownBy(contest::run).hasMessageContaining("status 1");
  }

  @Test
  void aContenderThatWasLeftOutNeverMeetsATarget() throws Exception {
    Results results = contest(Set.of("first"), 2).run();
    var text = new ByteArrayOutputStream();
    var report = new Report(new PrintStream(text, true, UTF_8));

    report.target("absent", results.speedup("first", "second"), Target.atLeast(1));
    report.target("fast", 6.126, Target.atLeast(6));
    report.target("large", 0.9, Target.atMost(0.88));
    report.finish();

    assertThat(text.toString(UTF_8).lines())
        .contains(
            "| absent | not run | at least 1 | not run |",
            "| fast | 6.13 | at least 6 | met |",
            "| large | 0.9 | at most 0.88 | **missed** |");
  }
}
