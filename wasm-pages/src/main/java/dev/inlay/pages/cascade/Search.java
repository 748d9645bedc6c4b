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

  /** Lower is better. */
  double score(Node node, int values) {
    return cost(node).score(values, goal);
  }
}
