package dev.inlay.pages.cascade;

import dev.inlay.pages.Goal;
import java.util.function.BiFunction;

/**
 * Encodes one part of each page, such as its levels. A search is many times dearer than following a
 * plan, so the last plan is kept until its size per value drifts, or it grows old.
 */
final class PageStream<V extends PresentValues> {
  private static final double DRIFT = 1.15;
  private static final int SLACK_BYTES = 32;
  private static final int MAX_AGE = 64;

  private final BiFunction<V, Plan, Node> encoder;
  private final Goal goal;
  private final Plan start;
  private Plan plan;
  private double bytesPerValue;
  private int lifetime;
  private int age;

  /** Searches begin from {@code start}, which may force the first step. */
  PageStream(Goal goal, Plan start, BiFunction<V, Plan, Node> encoder) {
    this.encoder = encoder;
    this.goal = goal;
    this.start = start;
    this.plan = start;
  }

  /** Takes over what a search on similar values has found. */
  void follow(Node trial, int count) {
    lifetime = 2;
    adopt(trial, count);
  }

  Node encode(V values) {
    if (age++ < lifetime) {
      Node node = encoder.apply(values, plan);
      double expected = bytesPerValue * values.count();
      double bytes = node.cost(goal).bytes();
      if (bytes < expected * DRIFT + SLACK_BYTES && bytes > expected / DRIFT - SLACK_BYTES) {
        return node;
      }
    }
    Node node = encoder.apply(values, start);
    // A plan that a new search confirms is trusted for longer.
    lifetime =
        node.plan.equals(plan) ? Math.min(MAX_AGE, lifetime * 4 + 4) : Math.max(2, lifetime / 2);
    adopt(node, values.count());
    return node;
  }

  private void adopt(Node node, int count) {
    age = 0;
    plan = node.plan;
    bytesPerValue = node.cost(goal).bytes() / count;
  }
}
