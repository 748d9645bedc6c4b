package dev.inlay.importers.root;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.importers.root.Streamed.IntegerArray;
import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowGroupCutsTest {
  private static final int MEGABYTE = 1 << 20;

  @Test
  void aGroupWaitsForTheRowWhereAllBasketsEnd() throws IOException {
    var branches = List.of(branch(2100, 30, 3 * MEGABYTE), branch(2100, 70, 6 * MEGABYTE));
    assertThat(RowGroupCuts.of(branches, 2100)).hasSize(10).containsOnly(210L);
  }

  @Test
  void smallBasketsMayLieAcrossAnEnd() throws IOException {
    var branches = List.of(branch(1000, 100, 16 * MEGABYTE), branch(1000, 333, 1000));
    assertThat(RowGroupCuts.of(branches, 1000)).containsExactly(200L, 200L, 200L, 200L, 200L);
  }

  @Test
  void aLargeBasketIsNotReadForManyGroups() throws IOException {
    var branches = List.of(branch(1000, 100, 16 * MEGABYTE), branch(1000, 1000, 90 * MEGABYTE));
    assertThat(RowGroupCuts.of(branches, 1000)).containsExactly(1000L);
  }

  @Test
  void rowsThatTakeNoRoomAreCutToo() throws IOException {
    long entries = 5_000_000_000L;
    List<Long> groups = RowGroupCuts.of(List.of(branch(entries, 10_000_000, 100)), entries);
    assertThat(groups).hasSize(250).containsOnly(20_000_000L);
  }

  private static BasketList branch(long entries, long basketRows, long basketBytes)
      throws IOException {
    int count = (int) ((entries + basketRows - 1) / basketRows);
    ByteBuffer firsts = ByteBuffer.allocate(count * Long.BYTES);
    ByteBuffer lengths = ByteBuffer.allocate(count * Long.BYTES);
    for (int i = 0; i < count; i++) {
      firsts.putLong(i * basketRows);
      lengths.putLong(basketBytes);
    }
    ForeignFile file = ForeignFile.of("none", new byte[0]);
    var source = new RootInput(file, "the tree", firsts);
    var branch = new Streamed("TBranch", source);
    branch.put("fName", "x");
    branch.put("fEntries", entries);
    branch.put("fWriteBasket", count);
    branch.put("fBasketEntry", new IntegerArray(firsts, Long.BYTES));
    branch.put("fBasketSeek", new IntegerArray(lengths, Long.BYTES));
    branch.put("fBasketBytes", new IntegerArray(lengths, Long.BYTES));
    branch.put("fBaskets", new Streamed("TObjArray", source));
    return new BasketList(file, branch);
  }
}
