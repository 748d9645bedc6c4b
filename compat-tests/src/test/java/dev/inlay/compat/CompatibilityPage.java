package dev.inlay.compat;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Renders docs/compatibility.md from verdicts alone, so it is the same on every machine: no sizes,
 * hashes or error messages.
 */
final class CompatibilityPage {
  private final Map<Peer, Map<Cell, Cell.Outcome>> results;

  private CompatibilityPage(Map<Peer, Map<Cell, Cell.Outcome>> results) {
    this.results = results;
  }

  /** A reader that is missing from {@code results} is shown as not run. */
  static String render(Map<Peer, Map<Cell, Cell.Outcome>> results) throws IOException {
    CompatibilityPage page = new CompatibilityPage(results);
    return Files.readString(Matrix.MODULE.resolve("page-template.md"))
        .replace("{{matrix}}", FileSet.ALL.stream().map(page::section).collect(joining("\n\n")))
        .replace("{{rewrites}}", page.rewrites());
  }

  /** Files on which every reader does the same share one table. */
  private String section(FileSet files) {
    Map<String, List<String>> variantsByTable = new LinkedHashMap<>();
    for (Variant variant : files.variants()) {
      variantsByTable
          .computeIfAbsent(table(files, variant), table -> new ArrayList<>())
          .add(variant.toString());
    }
    StringBuilder section = new StringBuilder("## " + files.title());
    variantsByTable.forEach(
        (table, variants) ->
            section.append("\n\n**" + String.join(", ", variants) + "**\n\n").append(table));
    return section.toString();
  }

  /** Readers that do the same share one row. */
  private String table(FileSet files, Variant variant) {
    Map<List<String>, List<String>> peersByVerdicts = new LinkedHashMap<>();
    for (Peer peer : Peers.ALL) {
      List<String> verdicts =
          files.operations().stream()
              .map(operation -> verdict(peer, new Cell(files, variant, operation)).text())
              .toList();
      peersByVerdicts.computeIfAbsent(verdicts, key -> new ArrayList<>()).add(peer.name());
    }
    List<String> titles = files.operations().stream().map(Operation::title).toList();
    List<String> lines = new ArrayList<>();
    lines.add(row("Reader", titles));
    lines.add(row("---", Collections.nCopies(titles.size(), "---")));
    peersByVerdicts.forEach(
        (verdicts, peers) -> lines.add(row(String.join("<br>", peers), verdicts)));
    return String.join("\n", lines);
  }

  private Verdict verdict(Peer peer, Cell cell) {
    return results.containsKey(peer) ? results.get(peer).get(cell).verdict() : Verdict.NOT_RUN;
  }

  /** A reader is in the results only if its rewrite has passed {@link MatrixRules}. */
  private String rewrites() {
    List<String> lines = new ArrayList<>();
    for (Peer peer : Peers.ALL) {
      if (peer.rewrites()) {
        Verdict verdict = results.containsKey(peer) ? Verdict.CORRECT : Verdict.NOT_RUN;
        lines.add(row(peer.name(), List.of(verdict.text())));
      }
    }
    return String.join("\n", lines);
  }

  private static String row(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).collect(joining(" | ", "| ", " |"));
  }
}
