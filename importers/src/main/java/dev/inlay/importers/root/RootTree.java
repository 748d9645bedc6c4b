package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A TTree as a table. Each branch that has values of its own is a column, at any depth. */
final class RootTree implements ForeignTable {
  private static final int DEEPEST = 100;

  private record Found(Streamed branch, String name, String path) {}

  private final ForeignFile file;
  private final Streamers streamers;
  private final long entries;
  private final List<ForeignColumn> columns = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Streamed, Streamed> branchOfLeaf = new HashMap<>();

  RootTree(ForeignFile file, Streamers streamers, Streamed tree) throws IOException {
    this.file = file;
    this.streamers = streamers;
    this.entries = tree.number("fEntries");
    if (entries < 0) {
      throw file.damaged("the tree is damaged: it claims " + entries + " entries");
    }
    List<Found> found = new ArrayList<>();
    find(tree, "", 0, new HashSet<>(), found);
    if (found.isEmpty()) {
      throw file.unsupported("the tree has no branches");
    }
    name(found);
    noteCase();
  }

  private void find(Streamed parent, String prefix, int depth, Set<Streamed> seen, List<Found> all)
      throws IOException {
    for (Streamed branch : parent.list("fBranches")) {
      if (!seen.add(branch) || depth > DEEPEST) {
        throw file.damaged("the tree is damaged: its branches form a loop");
      }
      String name = branch.text("fName");
      List<Streamed> leaves = branch.has("fLeaves") ? branch.list("fLeaves") : List.of();
      leaves.forEach(leaf -> branchOfLeaf.put(leaf, branch));
      boolean isSplit = branch.has("fBranches") && !branch.list("fBranches").isEmpty();
      // The branch of a split object only groups its members. A folder's has no leaves.
      if (branch.className().equals("TBranch")
          ? !leaves.isEmpty()
          : !isSplit && !MemberLayouts.isEmptyGroup(branch)) {
        all.add(new Found(branch, name, prefix + name));
      }
      if (isSplit) {
        find(branch, prefix + name + "/", depth + 1, seen, all);
      }
    }
  }

  /** A column has its branch's name, or its path if the name is not its alone, or else a number. */
  private void name(List<Found> found) {
    Map<String, Integer> uses = new HashMap<>();
    found.forEach(each -> uses.merge(each.name(), 1, Integer::sum));
    List<String> wanted =
        found.stream()
            .map(each -> uses.getOrDefault(each.name(), 0) > 1 ? each.path() : each.name())
            .toList();
    Set<String> reserved = new HashSet<>(wanted);
    Map<String, Integer> numbers = new HashMap<>();
    for (int i = 0; i < found.size(); i++) {
      String name = wanted.get(i);
      if (numbers.putIfAbsent(name, 1) != null || name.isEmpty()) {
        do {
          name = wanted.get(i) + "_" + numbers.merge(wanted.get(i), 1, Integer::sum);
        } while (!reserved.add(name));
        notes.add("the branch '%s' needs a name of its own: %s".formatted(wanted.get(i), name));
      }
      columns.add(new BranchColumn(file, this, found.get(i).branch(), name));
    }
  }

  private void noteCase() {
    Map<String, String> firstOfCase = new HashMap<>();
    for (ForeignColumn column : columns) {
      String first = firstOfCase.putIfAbsent(column.name().toLowerCase(Locale.ROOT), column.name());
      if (first != null) {
        notes.add(
            "names such as %s and %s differ only by case; Spark needs spark.sql.caseSensitive"
                .formatted(first, column.name()));
        return;
      }
    }
  }

  void addNote(String note) {
    notes.add(note);
  }

  long entries() {
    return entries;
  }

  Streamers streamers() {
    return streamers;
  }

  @Nullable Streamed branchOf(Streamed leaf) {
    return branchOfLeaf.get(leaf);
  }

  @Override
  public List<ForeignColumn> columns() {
    return List.copyOf(columns);
  }

  @Override
  public List<Long> rowGroupRows(List<ForeignColumn> chosen) throws IOException {
    List<BasketList> branches = new ArrayList<>();
    for (ForeignColumn column : chosen) {
      branches.add(((BranchColumn) column).baskets());
    }
    return RowGroupCuts.of(branches, entries);
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }
}
