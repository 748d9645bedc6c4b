package dev.inlay.importers.root;

import dev.inlay.importers.root.Basket.EntryTable;
import dev.inlay.pages.chunk.PageEnvelope;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignPage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts some rows of one leaf into pages. Small baskets share a page, and large ones fill several.
 */
final class LeafPages {
  /** The leaf whose values give an array's lengths, for baskets that have no offsets. */
  record LengthLeaf(BasketList baskets, EntryLayout layout) {}

  /** Finds the leaf that counts, which few files need. */
  @FunctionalInterface
  interface LengthSource {
    LengthLeaf find() throws IOException;
  }

  private static final int LARGEST_PAGE = PageEnvelope.MAX_DECODED_BYTES;

  private final ForeignFile file;
  private final BasketList baskets;
  private final EntryLayout layout;
  private final LengthSource lengths;
  private final List<ForeignPage> pages = new ArrayList<>();
  private BasketPage page;
  private boolean isUtf8 = true;

  private LeafPages(
      ForeignFile file, BasketList baskets, EntryLayout layout, LengthSource lengths) {
    this.file = file;
    this.baskets = baskets;
    this.layout = layout;
    this.lengths = lengths;
    this.page = new BasketPage(layout);
  }

  static LeafPages of(
      ForeignFile file,
      BasketList baskets,
      EntryLayout layout,
      LengthSource lengths,
      long firstRow,
      long endRow)
      throws IOException {
    var leaf = new LeafPages(file, baskets, layout, lengths);
    for (long row = firstRow; row < endRow; ) {
      int index = baskets.indexOf(row);
      long end = Math.min(endRow, baskets.firstEntry(index + 1));
      long first = baskets.firstEntry(index);
      leaf.addBasket(index, (int) (row - first), (int) (end - first));
      row = end;
    }
    leaf.endPage();
    return leaf;
  }

  List<ForeignPage> pages() {
    return pages;
  }

  /** Whether all strings in the pages are valid text. */
  boolean isUtf8() {
    return isUtf8;
  }

  private void addBasket(int index, int from, int to) throws IOException {
    Basket basket = baskets.open(index);
    var walk = new BasketWalk(file, baskets.describe(index), basket, layout);
    int done = 0;
    for (Spacing spacing : spacings(index, basket)) {
      walk.enter(spacing);
      walk.passTo(Math.min(spacing.entries(), from - done));
      int end = Math.min(spacing.entries(), to - done);
      while (walk.entry() < end) {
        int first = walk.entry();
        int start = walk.position();
        EntryTally piece = walk.takePiece(end);
        if (piece.decodedSize() > LARGEST_PAGE) {
          throw walk.entryTooLarge();
        }
        if (page.decodedSize() + piece.decodedSize() > LARGEST_PAGE) {
          endPage();
        }
        isUtf8 &= piece.isUtf8();
        page.add(basket, spacing, first, start, walk.position(), piece);
        if (page.isFull()) {
          endPage();
        }
      }
      done += spacing.entries();
    }
    if (to == basket.entries() && walk.position() != basket.dataEnd()) {
      throw walk.damaged("its entries do not fill it");
    }
  }

  private void endPage() {
    if (!page.isEmpty()) {
      pages.add(page.finish());
      page = new BasketPage(layout);
    }
  }

  private List<Spacing> spacings(int index, Basket basket) throws IOException {
    int entries = basket.entries();
    if (layout.entrySize() > 0) {
      requireFixed(baskets, index, basket, layout);
      return List.of(new Spacing.Strided(entries, layout.entrySize()));
    } else if (basket.table() == EntryTable.OFFSETS) {
      return List.of(new Spacing.ByOffsets(entries));
    } else if (basket.table() == EntryTable.SIZES) {
      int size = Integer.BYTES;
      return List.of(
          new Spacing.Counted(entries - 1, 0, 1, basket.content(), basket.tableAt(), size, size),
          new Spacing.Remainder());
    }
    return fromLengths(baskets.firstEntry(index), baskets.firstEntry(index + 1));
  }

  /** One spacing for each basket of the counting leaf that has some of these rows. */
  private List<Spacing> fromLengths(long firstRow, long endRow) throws IOException {
    LengthLeaf leaf = lengths.find();
    EntryLayout count = leaf.layout();
    int itemSize = layout.valuesWithin(1) * layout.element().storedSize();
    // A basket is smaller than 2 GB, so the low half of a long count is all of it.
    int countSize = Math.min(Integer.BYTES, count.element().storedSize());
    int countAt = count.skip() + count.element().storedSize() - countSize;
    List<Spacing> spacings = new ArrayList<>();
    for (long row = firstRow; row < endRow; ) {
      int index = leaf.baskets().indexOf(row);
      Basket counts = leaf.baskets().open(index);
      requireFixed(leaf.baskets(), index, counts, count);
      int before = (int) (row - leaf.baskets().firstEntry(index));
      int entries = (int) Math.min(endRow - row, counts.entries() - before);
      int at = counts.dataAt() + before * count.entrySize() + countAt;
      spacings.add(
          new Spacing.Counted(
              entries,
              layout.skip(),
              itemSize,
              counts.content(),
              at,
              count.entrySize(),
              countSize));
      row += entries;
    }
    return spacings;
  }

  private void requireFixed(BasketList list, int index, Basket basket, EntryLayout fixed)
      throws IOException {
    int size = basket.dataEnd() - basket.dataAt();
    if (size != (long) basket.entries() * fixed.entrySize()) {
      throw file.damaged(
          "%s is damaged: it has %d bytes for %d entries of %d each"
              .formatted(list.describe(index), size, basket.entries(), fixed.entrySize()));
    }
  }
}
