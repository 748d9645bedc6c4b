package dev.inlay.pages.cascade;

import dev.inlay.pages.Goal;
import dev.inlay.pages.internal.Cost;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cascades of one chunk's parts.
 *
 * @param special the first steps that only this chunk's decoder has. They take the place of all
 *     others wherever one of them can store a page's values or a dictionary's entries.
 */
record Search(Goal goal, List<Scheme<Texts>> special) {
  /** The most work that a kernel does in the time that the planner expects of it. */
  private static final int UNITS_PER_NANO = 20;

  /** What a page's header and its place in the index pay for. */
  private static final int FREE_UNITS = 30_000;

  /** How many schemes may stand above the one that finally stores bytes. */
  int depth() {
    return isForSize() ? 4 : 3;
  }

  boolean isForSize() {
    return goal == Goal.SIZE;
  }

  /** The search for what a first step passes on. */
  Search ordinary() {
    return special.isEmpty() ? this : new Search(goal, List.of());
  }

  /** Encodes a page's levels or values. */
  Node encode(PresentValues values, Plan plan, @Nullable SharedSymbols symbols) {
    return new Planner(this, plan, depth(), List.of(), symbols).choose(values);
  }

  /** Encodes codes into a chunk's dictionary, which is the first step of their cascade. */
  Node encodeCodes(Numbers codes, Plan plan) {
    return new Planner(this, plan, depth() - 1, List.of(DictionaryScheme.NUMBERS), null)
        .choose(codes);
  }

  /** Encodes the distinct values of a chunk's dictionary. */
  Node encodeEntries(PresentValues entries, Plan plan) {
    Scheme<?> above = entries instanceof Texts ? DictionaryScheme.TEXTS : DictionaryScheme.NUMBERS;
    return new Planner(this, plan, depth(), List.of(above), null).choose(entries);
  }

  Node encodeSymbols(Texts symbols) {
    List<Scheme<?>> above = List.of(SymbolScheme.FSST, DictionaryScheme.TEXTS);
    return new Planner(ordinary(), Plan.NONE, depth() - 1, above, null).choose(symbols);
  }

  Cost cost(Node node) {
    return node.cost(goal);
  }

  /**
   * Whether the strings and their stored bytes earn the work of decoding them, with room to spare,
   * in a reader that does not know the decoder. docs/decoder-abi.md has the rates.
   */
  boolean isPaidFor(Node node, Texts texts) {
    Cost cost = cost(node);
    long earning = texts.count() + Math.min(texts.byteCount(), 16L * texts.count());
    return cost.nanos() * UNITS_PER_NANO <= FREE_UNITS + 256 * cost.bytes() + 128 * earning;
  }

  /** Lower is better. */
  double score(Node node, int values) {
    return cost(node).score(values, goal);
  }
}
