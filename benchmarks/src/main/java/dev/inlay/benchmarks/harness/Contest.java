package dev.inlay.benchmarks.harness;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * One task done by several contenders. They must first give equal answers; then each is warmed up,
 * and they take turns to be timed, so that drift in the machine's speed touches all alike.
 *
 * <p>The answer is never timed on its first call, so that is the place to prepare inputs.
 */
public final class Contest {
  /** Times a contender's work, repeated for about so many seconds. */
  @FunctionalInterface
  public interface Stopwatch {
    Timing time(double seconds) throws Exception;
  }

  private record Contender(
      String name, Callable<?> answer, Stopwatch timed, List<Timing> samples) {}

  private static final int LONGEST_WARM_UP = 5;
  private static final double QUIET_JIT_SHARE = 0.05;

  private final String title;
  private final Settings settings;
  private final List<Contender> contenders = new ArrayList<>();
  private boolean once;
  private double warmUpShare = 1;

  public Contest(String title, Settings settings) {
    this.title = title;
    this.settings = settings;
  }

  /** Adds a contender whose answer is the task, such as a query's result. */
  public Contest add(String name, Callable<?> task) {
    return add(name, task, task::call);
  }

  /** Adds a contender whose answer, such as a checksum, costs time that must not be counted. */
  public Contest add(String name, Callable<?> answer, Work timed) {
    return addSelfTimed(name, answer, seconds -> Timing.of(timed, seconds));
  }

  /** Adds a contender that is a command. Each sample is one fresh process. */
  public Contest addCommand(String name, Callable<?> answer, List<String> command) {
    return addSelfTimed(name, answer, seconds -> Fork.time(command));
  }

  /** Adds a contender that has its own clocks, such as one in another process. */
  public Contest addSelfTimed(String name, Callable<?> answer, Stopwatch timed) {
    if (settings.includes(name)) {
      contenders.add(new Contender(name, answer, timed, new ArrayList<>()));
    }
    return this;
  }

  /** For work that takes many seconds: one sample, with the answer as the only warm-up. */
  public Contest once() {
    once = true;
    return this;
  }

  /** For readers that an earlier contest has warmed up: a shorter warm-up, if the JIT is quiet. */
  public Contest alreadyWarm(boolean warm) {
    warmUpShare = warm ? 0.25 : 1;
    return this;
  }

  /** Returns each contender's median, or throws IllegalStateException if the answers differ. */
  public Results run() throws Exception {
    requireAgreement();
    Map<String, Timing> timings = new LinkedHashMap<>();
    if (settings.rounds() > 0) {
      if (!once) {
        for (Contender contender : contenders) {
          warmUp(contender.timed());
        }
      }
      for (int round = 0; round < (once ? 1 : settings.rounds()); round++) {
        for (Contender contender : contenders) {
          System.gc();
          contender.samples().add(contender.timed().time(settings.sampleSeconds()));
        }
      }
      contenders.forEach(each -> timings.put(each.name(), Timing.median(each.samples())));
    }
    return new Results(title, timings);
  }

  /** Goes on while the JIT is busy, since its CPU time would count as the contender's. */
  private void warmUp(Stopwatch work) throws Exception {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    double step = settings.warmUpSeconds() * warmUpShare / 2;
    long end = System.nanoTime() + (long) (settings.warmUpSeconds() * LONGEST_WARM_UP * 1e9);
    work.time(step);
    boolean busy = true;
    while (busy && System.nanoTime() - end < 0) {
      long compiled = jit.getTotalCompilationTime();
      long start = System.nanoTime();
      work.time(step);
      double millis = (System.nanoTime() - start) / 1e6;
      busy = jit.getTotalCompilationTime() - compiled > millis * QUIET_JIT_SHARE;
    }
  }

  private void requireAgreement() throws Exception {
    Map<String, Object> answers = new LinkedHashMap<>();
    for (Contender contender : contenders) {
      answers.put(contender.name(), contender.answer().call());
    }
    if (answers.values().stream().distinct().count() > 1) {
      throw new IllegalStateException(title + ": the contenders disagree: " + answers);
    }
  }
}
