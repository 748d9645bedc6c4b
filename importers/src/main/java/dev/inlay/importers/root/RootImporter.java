package dev.inlay.importers.root;

import dev.inlay.importers.root.RootCatalog.Listed;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CERN ROOT files. A table is a TTree, named by its path such as {@code run1/events}. That is its
 * latest cycle, unless one is given as in {@code events;2}.
 */
public final class RootImporter implements ForeignImporter {
  private static final Set<String> TREES = Set.of("TTree", "TNtuple", "TNtupleD");
  private static final Set<String> R_N_TUPLES =
      Set.of("ROOT::RNTuple", "ROOT::Experimental::RNTuple");
  private static final int MOST_NAMES_SHOWN = 20;

  /** For {@link java.util.ServiceLoader}. */
  public RootImporter() {}

  @Override
  public String name() {
    return "root";
  }

  @Override
  public boolean recognizes(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).endsWith(".root");
  }

  @Override
  public ForeignTable open(ForeignFile file, @Nullable String table) throws IOException {
    RootCatalog catalog = RootCatalog.read(file);
    List<Listed> tables = catalog.entries().stream().filter(RootImporter::isTable).toList();
    if (tables.isEmpty()) {
      throw file.unsupported("it holds no TTree");
    }
    Listed chosen = choose(file, tables, table);
    if (R_N_TUPLES.contains(chosen.key().className())) {
      throw file.unsupported(chosen.path() + " is an RNTuple, and only a TTree can be read");
    }
    Streamers streamers = Streamers.read(file, catalog.streamersAt());
    var record = RootCatalog.record(file, chosen.key().offset(), "the tree " + chosen.path());
    Streamed tree = new ObjectParser(record, streamers).read(chosen.key().className());
    return new RootTree(file, streamers, tree);
  }

  private static boolean isTable(Listed entry) {
    String className = entry.key().className();
    return TREES.contains(className) || R_N_TUPLES.contains(className);
  }

  private static Listed choose(ForeignFile file, List<Listed> tables, @Nullable String table) {
    List<String> paths = tables.stream().map(Listed::path).distinct().toList();
    if (table == null && paths.size() > 1) {
      throw new IllegalArgumentException(
          "%s has %d trees; choose one with --table: %s"
              .formatted(file.place(), paths.size(), show(paths)));
    }
    String wanted = table == null ? paths.get(0) : table;
    return tables.stream()
        .filter(
            entry ->
                wanted.equals(entry.path())
                    || wanted.equals(entry.path() + ";" + entry.key().cycle()))
        .max(Comparator.comparingInt(entry -> entry.key().cycle()))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s has no tree '%s'; it has: %s"
                        .formatted(file.place(), wanted, show(paths))));
  }

  private static String show(List<String> paths) {
    int shown = Math.min(paths.size(), MOST_NAMES_SHOWN);
    return String.join(", ", paths.subList(0, shown))
        + (shown < paths.size() ? " and " + (paths.size() - shown) + " more" : "");
  }
}
