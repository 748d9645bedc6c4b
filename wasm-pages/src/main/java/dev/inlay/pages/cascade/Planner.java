package dev.inlay.pages.cascade;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the schemes of a cascade. Where it has a plan it follows it; elsewhere it tries each
 * promising scheme and keeps the result that costs least. One planner serves one step.
 */
final class Planner {
  /** How many schemes may stand above the one that finally stores bytes. */
  static final int DEPTH = 3;

  /** More values than this are planned from a slice of them. */
  private static final int MAX_SEARCHED = 32_768;

  /** Fewer values than this are not worth a cascade. */
  private static final int MIN_CASCADED = 12;

  /** However fast it is, a cascade of strings must be smaller than Zstandard makes their bytes. */
  private static final double MAX_SHARE_OF_PLAIN_TEXT = 0.95;

  private static final int SLACK_BYTES = 256;

  /** Steps are tried by their turn and then by name. The earlier one wins a tie. */
  private static final Comparator<Kind> ORDER =
      Comparator.comparingInt(Planner::turn).thenComparing(Kind::name);

  private static final List<Scheme<Numbers>> NUMBER_SCHEMES =
      Kind.schemes(Kind.Family.NUMBERS, ORDER);
  private static final List<Scheme<Texts>> TEXT_SCHEMES = Kind.schemes(Kind.Family.TEXTS, ORDER);

  private final Plan plan;
  private final int depth;
  private final List<Scheme<?>> above;
  private final @Nullable SharedSymbols symbols;
  private final List<Plan> children = new ArrayList<>();
  private double maxBytes = Double.POSITIVE_INFINITY;

  private Planner(Plan plan, int depth, List<Scheme<?>> above, @Nullable SharedSymbols symbols) {
    this.plan = plan;
    this.depth = depth;
    this.above = above;
    this.symbols = symbols;
  }

  /**
   * A formula ends the search, and plain text sets the size to beat, so they go first. Whole lanes
   * go last, so that a tie leaves later pages a plan that can narrow them.
   */
  private static int turn(Kind kind) {
    if (kind == Kind.CONSTANT || kind == Kind.SEQUENCE || kind == Kind.TEXT_PLAIN) {
      return 0;
    }
    return kind == Kind.BITPACK ? 2 : 1;
  }

  /** Encodes a page's levels or values. */
  static Node encode(PresentValues values, Plan plan, @Nullable SharedSymbols symbols) {
    return choose(values, plan, DEPTH, List.of(), symbols);
  }

  /** Encodes codes into a chunk's dictionary, which is the first step of their cascade. */
  static Node encodeCodes(Numbers codes, Plan plan) {
    return choose(codes, plan, DEPTH - 1, List.of(DictionaryScheme.NUMBERS), null);
  }

  /** Encodes the distinct values of a chunk's dictionary. */
  static Node encodeEntries(PresentValues entries, Plan plan) {
    return choose(
        entries,
        plan,
        DEPTH,
        List.of(entries instanceof Texts ? DictionaryScheme.TEXTS : DictionaryScheme.NUMBERS),
        null);
  }

  static Node encodeSymbols(Texts symbols) {
    return choose(
        symbols, Plan.NONE, DEPTH - 1, List.of(SymbolScheme.FSST, DictionaryScheme.TEXTS), null);
  }

  /** Encodes a part that the current scheme passes on. */
  Node child(PresentValues values) {
    return child(values, null);
  }

  /**
   * Like {@link #child(PresentValues)}, with the part's first step fixed if {@code forced} is
   * given.
   */
  <V extends PresentValues> Node child(V values, @Nullable Scheme<V> forced) {
    Plan known = plan.child(children.size());
    Node node =
        choose(
            values,
            known.scheme() == null && forced != null ? Plan.of(forced) : known,
            depth - 1,
            above,
            null);
    children.add(node.plan);
    return node;
  }

  /** Encodes where strings end, as steps with checkpoints, so that any string is found quickly. */
  Node ends(long[] ends) {
    boolean even = true;
    for (int i = 1; even && i < ends.length; i++) {
      even = ends[i] - ends[i - 1] == ends[0];
    }
    Scheme<Numbers> first = even ? SequenceScheme.SEQUENCE : DeltaScheme.INSTANCE;
    Plan known = plan.child(children.size());
    Node node =
        choose(
            Numbers.narrow(ends),
            first.equals(known.scheme()) ? known : Plan.of(first),
            depth,
            above,
            null);
    children.add(node.plan);
    return node;
  }

  /** Whether a scheme that has children may be used here. None is used beneath itself. */
  boolean mayCascade(Scheme<?> scheme, PresentValues values) {
    return depth > 0 && values.count() >= MIN_CASCADED && !above.contains(scheme);
  }

  /** Whether the running scheme may add children that it could do without, such as patches. */
  boolean mayCascadeBelow(PresentValues values) {
    return depth >= 0 && values.count() >= MIN_CASCADED;
  }

  /** Whether a result of this size would be considered at all. */
  boolean couldWin(double bytes) {
    return bytes < maxBytes;
  }

  boolean isBeneath(Scheme<?> scheme) {
    return above.contains(scheme);
  }

  /** The chunk's symbol table, for a page's own values; null further down. */
  @Nullable SharedSymbols symbols() {
    return symbols;
  }

  private static Node choose(
      PresentValues values,
      Plan plan,
      int depth,
      List<Scheme<?>> above,
      @Nullable SharedSymbols symbols) {
    Plan known = plan;
    if (known.scheme() == null && values.count() > MAX_SEARCHED) {
      int from = (values.count() - MAX_SEARCHED / 2) / 2;
      known = choose(values.slice(from, from + MAX_SEARCHED / 2), plan, depth, above, symbols).plan;
    }
    Scheme<?> planned = known.scheme();
    Node node = planned == null ? null : run(planned, values, known, depth, above, symbols);
    if (node != null) {
      return node;
    }
    var context = new Planner(Plan.NONE, depth, above, symbols);
    return values instanceof Numbers numbers
        ? context.search(NUMBER_SCHEMES, numbers)
        : context.search(TEXT_SCHEMES, (Texts) values);
  }

  private <V extends PresentValues> Node search(List<Scheme<V>> schemes, V values) {
    Node best = null;
    for (Scheme<V> scheme : schemes) {
      Node node =
          scheme.isPromising(values, this)
              ? run(scheme, values, Plan.NONE, depth, above, symbols)
              : null;
      if (node != null
          && couldWin(node.cost().bytes())
          && (best == null
              || node.cost().score(values.count()) < best.cost().score(values.count()))) {
        best = node;
        if (node.kind == Kind.TEXT_PLAIN) {
          maxBytes = node.cost().bytes() * MAX_SHARE_OF_PLAIN_TEXT + SLACK_BYTES;
        }
        if (node.kind == Kind.CONSTANT || node.kind == Kind.SEQUENCE) {
          break;
        }
      }
    }
    if (best == null) {
      throw new IllegalStateException("bit-packing and plain text suit all values");
    }
    return best;
  }

  @SuppressWarnings(
      "unchecked") // A plan is only ever used on the kind of values that it came from.
  private static @Nullable Node run(
      Scheme<?> scheme,
      PresentValues values,
      Plan plan,
      int depth,
      List<Scheme<?>> above,
      @Nullable SharedSymbols symbols) {
    var path = new ArrayList<>(above);
    path.add(scheme);
    var step = new Planner(plan, depth, path, symbols);
    Node node = ((Scheme<PresentValues>) scheme).encode(values, step);
    if (node != null) {
      node.plan = new Plan(scheme, List.copyOf(step.children));
    }
    return node;
  }
}
