package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary in a chunk's head. It starts with the samples' values and grows as pages bring new
 * ones; a page that it cannot serve is encoded without it.
 */
final class SharedDictionary {
  // Together these keep the decoder's state within what every reader grants.
  private static final int MAX_ENTRIES = 1 << 17;
  private static final int MAX_BYTES = 4 << 20;

  // A second pass may go this far. Its strings are stored plain, so the state holds only offsets.
  static final int MAX_LARGE_ENTRIES = 1 << 20;
  static final int MAX_LARGE_BYTES = 32 << 20;

  private static final int TRIAL_PAGES = 2;

  private enum Growth {
    /** By pages whose values it mostly has. */
    CAUTIOUS,
    FORCED,
    LARGE
  }

  private final Dictionary dictionary;
  private final Growth growth;
  private final PageStream<Numbers> codes = new PageStream<>(Plan.NONE, Planner::encodeCodes);
  private boolean complete = true;

  private SharedDictionary(Dictionary dictionary, Growth growth) {
    this.dictionary = dictionary;
    this.growth = growth;
  }

  static SharedDictionary forced(List<PresentValues> samples) {
    var dictionary = new Dictionary(samples.get(0));
    samples.forEach(sample -> dictionary.add(sample, MAX_ENTRIES, MAX_BYTES));
    return new SharedDictionary(dictionary.sorted(), Growth.FORCED);
  }

  /** For a second pass. It numbers the values as they come. */
  static SharedDictionary large(PresentValues example) {
    return new SharedDictionary(new Dictionary(example), Growth.LARGE);
  }

  /** Returns a dictionary if the samples cost less with one, in sorted or in first-seen order. */
  static @Nullable SharedDictionary ifCheaper(
      List<PresentValues> samples, @Nullable SharedSymbols symbols) {
    long total = samples.stream().mapToLong(PresentValues::count).sum();
    var firstSeen = new Dictionary(samples.get(0));
    int maxEntries = (int) Math.min(MAX_ENTRIES, total * 3 / 4);
    for (PresentValues sample : samples) {
      if (firstSeen.add(sample, maxEntries, MAX_BYTES) == null) {
        return null;
      }
    }
    if (firstSeen.entries() instanceof Numbers entries
        && entries.rangeBits() <= Numbers.bits(entries.count() - 1)) {
      return null; // The values are as short as codes would be.
    }
    var trials = new ArrayList<PresentValues>();
    int trialCount = Math.min(TRIAL_PAGES, samples.size());
    for (int i = 0; i < trialCount; i++) {
      trials.add(samples.get(samples.size() * (2 * i + 1) / (2 * trialCount + 1)));
    }
    long tried = trials.stream().mapToLong(PresentValues::count).sum();
    Dictionary sorted = firstSeen.sorted();
    double sortedScore = cost(sorted, trials, (double) tried / total).score(tried);
    double firstSeenScore =
        firstSeen.size() > 16
            ? cost(firstSeen, trials, (double) tried / total).score(tried)
            : sortedScore;
    // Few strings among many values need no trial: nothing else comes close, or is as fast.
    if (symbols == null || firstSeen.size() * 50L > total || firstSeen.size() > 255) {
      Cost direct =
          trials.stream()
              .map(page -> Planner.encode(page, Plan.NONE, symbols).cost())
              .reduce(Cost.ZERO, Cost::plus);
      if (direct.score(tried) < Math.min(sortedScore, firstSeenScore)) {
        return null;
      }
    }
    return new SharedDictionary(
        sortedScore <= firstSeenScore ? sorted : firstSeen, Growth.CAUTIOUS);
  }

  /** The cost of the pages' codes, and of their share of the entries. */
  private static Cost cost(Dictionary dictionary, List<PresentValues> pages, double share) {
    Cost cost = Planner.encodeEntries(dictionary.entries(), Plan.NONE).cost().times(share);
    for (PresentValues page : pages) {
      Numbers codes =
          Numbers.narrow(Objects.requireNonNull(dictionary.add(page, MAX_ENTRIES, MAX_BYTES)));
      cost =
          cost.plus(
              DictionaryScheme.newNode(page, true)
                  .child("codes", Planner.encodeCodes(codes, Plan.NONE))
                  .cost());
    }
    return cost;
  }

  /** Null if the dictionary is full, or if most of the page's values are new to it. */
  @Nullable Node encode(PresentValues page) {
    long[] pageCodes =
        switch (growth) {
          case CAUTIOUS ->
              dictionary.add(
                  page,
                  Math.min(MAX_ENTRIES, dictionary.size() + page.count() / 2 + 16),
                  MAX_BYTES);
          case FORCED -> dictionary.add(page, MAX_ENTRIES, MAX_BYTES);
          case LARGE -> dictionary.add(page, MAX_LARGE_ENTRIES, MAX_LARGE_BYTES);
        };
    if (pageCodes == null) {
      complete = false;
      return null;
    }
    return DictionaryScheme.newNode(page, true)
        .child("codes", codes.encode(Numbers.narrow(pageCodes)));
  }

  /** Whether every page so far used it. */
  boolean isComplete() {
    return complete;
  }

  /** Null if it is empty. */
  @Nullable HeadPart stored() {
    if (dictionary.size() == 0) {
      return null;
    }
    PresentValues entries = dictionary.entries();
    boolean plain =
        entries instanceof Texts texts
            && (texts.byteCount() > MAX_BYTES || texts.count() > MAX_ENTRIES);
    Plan plan = plain ? Plan.of(PlainTextScheme.INSTANCE) : Plan.NONE;
    return new HeadPart(dictionary.size(), Planner.encodeEntries(entries, plan));
  }
}
