package dev.inlay.importers.root;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The layouts of a plain TBranch, whose leaves follow each other in every entry. */
final class LeafLayouts {
  private static final Pattern DIMENSION = Pattern.compile("\\[([^\\[\\],]*+)]");

  private LeafLayouts() {}

  static List<EntryLayout> of(List<Streamed> leaves) throws IOException, UnreadableBranch {
    List<EntryLayout> layouts = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int size = 0;
    for (Streamed leaf : leaves) {
      Element element = element(leaf);
      String name = leaf.text("fName");
      if (size == 0 && !layouts.isEmpty()) {
        throw new UnreadableBranch(
            "its leaf %s follows one whose size varies, so only the first has a known place"
                .formatted(name));
      }
      if (!names.add(name)) {
        throw new UnreadableBranch("two of its leaves are named " + name);
      }
      List<Integer> lengths = element.equals(Element.STRING) ? List.of() : lengths(leaf);
      EntryLayout layout = EntryLayout.last(name, element, size, lengths);
      layouts.add(layout);
      size = layout.entrySize();
    }
    for (int i = 0; i < layouts.size() - 1; i++) {
      layouts.set(i, layouts.get(i).followedUpTo(size));
    }
    return layouts;
  }

  private static Element element(Streamed leaf) throws IOException, UnreadableBranch {
    boolean unsigned = leaf.numberOr("fIsUnsigned", 0) != 0;
    return switch (leaf.className()) {
      case "TLeafO" -> Element.BOOL;
      case "TLeafB" -> unsigned ? Element.UINT8 : Element.INT8;
      case "TLeafS" -> unsigned ? Element.UINT16 : Element.INT16;
      case "TLeafI" -> unsigned ? Element.UINT32 : Element.INT32;
      case "TLeafL", "TLeafG" -> unsigned ? Element.UINT64 : Element.INT64;
      case "TLeafF" -> Element.FLOAT;
      case "TLeafD" -> Element.DOUBLE;
      case "TLeafC" -> Element.STRING;
      case "TLeafF16" -> PackedFloats.of(false, leaf.text("fTitle"));
      case "TLeafD32" -> PackedFloats.of(true, leaf.text("fTitle"));
      default -> throw UnreadableBranch.holds(leaf.className());
    };
  }

  /** A leaf knows the product of its fixed dimensions. Only its title lists them. */
  private static List<Integer> lengths(Streamed leaf) throws IOException, UnreadableBranch {
    // Some writers leave it at 0 for a single value.
    long product = leaf.number("fLen") == 0 ? 1 : leaf.number("fLen");
    if (product < 1 || product > EntryLayout.LARGEST_ENTRY) {
      throw new UnreadableBranch("its leaf claims " + product + " values for each entry");
    }
    List<Integer> lengths = new ArrayList<>();
    double listed = 1;
    boolean isCounted = leaf.has("fLeafCount");
    for (Matcher match = DIMENSION.matcher(leaf.text("fTitle")); match.find(); ) {
      if (match.group(1).matches("\\d{1,9}")) {
        lengths.add(Integer.parseInt(match.group(1)));
        listed *= lengths.get(lengths.size() - 1);
      }
    }
    if (listed != (double) product) {
      lengths = new ArrayList<>(product > 1 ? List.of((int) product) : List.of());
    }
    if (isCounted) {
      lengths.add(0, EntryLayout.TO_THE_END);
    }
    return lengths;
  }
}
