package dev.inlay.importers.root;

import dev.inlay.importers.root.LeafPages.LengthLeaf;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.foreign.ForeignChunk;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A branch that has values of its own. One with several leaves is a struct. */
final class BranchColumn implements ForeignColumn {
  private static final DecoderModule DECODER =
      DecoderModule.fromResource("root", BranchColumn.class, "root.wasm");

  private final ForeignFile file;
  private final RootTree tree;
  private final Streamed branch;
  private final String name;
  private @Nullable List<EntryLayout> layouts;
  private @Nullable BasketList baskets;
  private @Nullable LengthLeaf lengthLeaf;

  BranchColumn(ForeignFile file, RootTree tree, Streamed branch, String name) {
    this.file = file;
    this.tree = tree;
    this.branch = branch;
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Type type() throws IOException {
    List<EntryLayout> stored = layouts();
    baskets();
    List<EntryLayout> leaves = new ArrayList<>();
    for (EntryLayout leaf : stored) {
      // ROOT's strings are any bytes, but Parquet's must be UTF-8.
      if (leaf.element().equals(Element.STRING) && !pages(leaf, 0, tree.entries()).isUtf8()) {
        tree.addNote("the strings of " + name + " are not all UTF-8, so the column holds bytes");
        leaves.add(leaf.asBytes());
      } else {
        leaves.add(leaf);
      }
    }
    return leaves.size() == 1
        ? leaves.get(0).type(name)
        : new GroupType(
            Type.Repetition.REQUIRED,
            name,
            leaves.stream().map(leaf -> leaf.type(leaf.name())).toList());
  }

  @Override
  public ForeignChunk chunk(int leaf, long firstRow, long rowCount) throws IOException {
    EntryLayout layout = layouts().get(leaf);
    return new ForeignChunk(DECODER, layout.head(), pages(layout, firstRow, rowCount).pages());
  }

  private LeafPages pages(EntryLayout layout, long firstRow, long rowCount) throws IOException {
    return LeafPages.of(file, baskets(), layout, this::lengthLeaf, firstRow, firstRow + rowCount);
  }

  BasketList baskets() throws IOException {
    if (baskets == null) {
      baskets = basketsOf(branch);
    }
    return baskets;
  }

  private List<EntryLayout> layouts() throws IOException {
    if (layouts == null) {
      layouts = layoutsOf(branch);
    }
    return layouts;
  }

  private BasketList basketsOf(Streamed of) throws IOException {
    long entries = of.number("fEntries");
    if (entries != tree.entries() || of.numberOr("fFirstEntry", 0) != 0) {
      throw file.unsupported(
          "the branch has %d entries, and its tree %d".formatted(entries, tree.entries()));
    }
    if (!of.textOr("fFileName", "").isEmpty()) {
      throw file.unsupported("the branch keeps its baskets in another file");
    }
    return new BasketList(file, of);
  }

  private List<EntryLayout> layoutsOf(Streamed of) throws IOException {
    try {
      return switch (of.className()) {
        case "TBranch" -> LeafLayouts.of(of.list("fLeaves"));
        case "TBranchElement" -> List.of(MemberLayouts.of(of, tree.streamers()));
        default -> throw UnreadableBranch.holds(of.textOr("fClassName", of.className()));
      };
    } catch (UnreadableBranch e) {
      throw file.unsupported(String.valueOf(e.getMessage()));
    }
  }

  /** Only a branch's last leaf varies in size, so at most one leaf counts for it. */
  private LengthLeaf lengthLeaf() throws IOException {
    if (lengthLeaf != null) {
      return lengthLeaf;
    }
    EntryLayout array = layouts().get(layouts().size() - 1);
    List<Streamed> leaves = branch.list("fLeaves");
    Streamed last = leaves.isEmpty() ? branch : leaves.get(leaves.size() - 1);
    if (leaves.size() == 1 && last.has("fLeafCount") && array.isCountedArray()) {
      Streamed counter = last.get("fLeafCount", Streamed.class);
      Streamed owner = tree.branchOf(counter);
      if (owner != null) {
        int index = owner.list("fLeaves").indexOf(counter);
        List<EntryLayout> candidates = layoutsOf(owner);
        if (index < candidates.size() && candidates.get(index).entrySize() > 0) {
          lengthLeaf = new LengthLeaf(basketsOf(owner), candidates.get(index));
          return lengthLeaf;
        }
      }
    }
    throw file.unsupported(
        "a basket of branch " + name + " has no offsets, and no leaf gives its entries' sizes");
  }
}
