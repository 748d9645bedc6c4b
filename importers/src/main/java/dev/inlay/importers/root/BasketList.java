package dev.inlay.importers.root;

import dev.inlay.importers.root.Streamed.IntegerArray;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The baskets of one branch, which together hold each of its entries once. */
final class BasketList {
  private final ForeignFile file;
  private final String branchName;
  private final long entries;
  private final int written;
  private final IntegerArray firstEntries;
  private final IntegerArray offsets;
  private final IntegerArray lengths;
  private final List<@Nullable Streamed> embedded;
  private final int count;

  BasketList(ForeignFile file, Streamed branch) throws IOException {
    this.file = file;
    this.branchName = branch.text("fName");
    this.entries = branch.number("fEntries");
    this.written = (int) branch.number("fWriteBasket");
    this.firstEntries = branch.get("fBasketEntry", IntegerArray.class);
    this.offsets = branch.get("fBasketSeek", IntegerArray.class);
    this.lengths = branch.get("fBasketBytes", IntegerArray.class);
    this.embedded = branch.get("fBaskets", Streamed.class).items();
    if (written < 0
        || written > Math.min(firstEntries.size(), Math.min(offsets.size(), lengths.size()))) {
      throw damaged();
    }
    Basket open = embedded(written);
    this.count = open != null && open.entries() > 0 ? written + 1 : written;
    if (count > firstEntries.size() || firstEntry(0) != 0) {
      throw damaged();
    }
    for (int i = 0; i < count; i++) {
      long size = firstEntry(i + 1) - firstEntry(i);
      if (firstEntry(i + 1) < 0 || size < 0 || size > Integer.MAX_VALUE) {
        throw damaged();
      }
    }
  }

  private CorruptDataException damaged() {
    return file.damaged(
        "the list of baskets of branch %s is damaged: they do not hold its %d entries"
            .formatted(branchName, entries));
  }

  /** Past the last basket, this is the number of entries. */
  long firstEntry(int index) {
    return index < count ? firstEntries.get(index) : entries;
  }

  /** About how many bytes of the file a basket takes. */
  long length(int index) {
    return index < written ? Math.max(0, (int) lengths.get(index)) : 0;
  }

  /** The basket that holds an entry. */
  int indexOf(long entry) {
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (firstEntry(middle) <= entry) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  String describe(int index) {
    return "basket " + index + " of branch " + branchName;
  }

  Basket open(int index) throws IOException {
    Basket basket = index < written && offsets.get(index) != 0 ? null : embedded(index);
    if (basket == null) {
      basket = Basket.at(file, offsets.get(index), describe(index));
    }
    long expected = firstEntry(index + 1) - firstEntry(index);
    if (basket.entries() != expected) {
      throw file.damaged(
          "%s is damaged: it has %d entries, and the branch expects %d"
              .formatted(describe(index), basket.entries(), expected));
    }
    return basket;
  }

  private @Nullable Basket embedded(int index) throws CorruptDataException {
    Streamed object = index < embedded.size() ? embedded.get(index) : null;
    return object == null ? null : object.get(CoreClasses.BASKET, Basket.class);
  }
}
