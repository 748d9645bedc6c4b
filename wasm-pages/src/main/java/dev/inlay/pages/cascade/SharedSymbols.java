package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.Cost;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one symbol table in a chunk's head. Either format can be tried until a page has used one. */
final class SharedSymbols {
  private record Trained(SymbolTable table, Node stored) {}

  private final Map<SymbolScheme, Trained> tables = new EnumMap<>(SymbolScheme.class);
  private final Search search;
  private final long sampleBytes;
  private List<Texts> samples;
  private @Nullable SymbolScheme chosen;

  SharedSymbols(Search search, List<Texts> samples) {
    this.search = search;
    this.samples = samples;
    this.sampleBytes = samples.stream().mapToLong(Texts::byteCount).sum();
  }

  /** Lets go of the samples. A table that is first needed later trains on the page at hand. */
  void endTraining() {
    samples = List.of();
  }

  boolean offers(SymbolScheme format, int minBytes) {
    return chosen == null ? sampleBytes >= minBytes : chosen == format;
  }

  /** Null if the head holds a table of the other format. */
  @Nullable SymbolTable table(SymbolScheme format, Texts page) {
    return chosen == null || chosen == format ? trained(format, page).table() : null;
  }

  /** What a page should pay towards storing the table. */
  Cost costShare(SymbolScheme format, Texts page) {
    double share = (double) page.byteCount() / Math.max(1, Math.max(sampleBytes, page.byteCount()));
    return chosen != null ? Cost.ZERO : search.cost(trained(format, page).stored()).times(share);
  }

  /** Notes the node that a page really uses. */
  void use(Node page) {
    if (page.plan.scheme() instanceof SymbolScheme format) {
      chosen = format;
      tables.keySet().retainAll(List.of(format));
    }
  }

  /** The table as the head stores it, or null if no page uses one. */
  @Nullable HeadPart stored() {
    Trained trained = chosen == null ? null : tables.get(chosen);
    return trained == null ? null : new HeadPart(trained.table().symbols.count(), trained.stored());
  }

  private Trained trained(SymbolScheme format, Texts page) {
    return tables.computeIfAbsent(
        format,
        key -> {
          SymbolTable table =
              SymbolTrainer.train(samples.isEmpty() ? List.of(page) : samples, format);
          return new Trained(table, search.encodeSymbols(table.symbols));
        });
  }
}
