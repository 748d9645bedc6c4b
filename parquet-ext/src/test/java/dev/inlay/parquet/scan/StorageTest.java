package dev.inlay.parquet.scan;

import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.apache.parquet.filter2.predicate.FilterApi.or;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is asked of storage, whether a request takes no time or 30 ms. */
class StorageTest {
  private static final int SLOW = 30;
  private static final Table TABLE = Scans.events(40_000);
  private static MemoryFile dual;
  private static FileDescription description;

  @BeforeAll
  static void write() throws IOException {
    dual = Scans.write(TABLE, Scans.options(Layout.DUAL, 10_000, 1000));
    try (InlayFile file = InlayFile.open(dual)) {
      description = file.describe();
    }
  }

  @Test
  void openingTakesOneRequestAndClosingLeavesNoStream() throws IOException {
    var stock = new WatchedFile(dual, 0);
    Stock.footer(stock);
    var ours = new WatchedFile(dual, 0);
    InlayFile.open(ours).close();
    assertThat(ours.requests).hasSize(1).hasSizeLessThan(stock.requests.size());
    assertThat(ours.openStreams).hasValue(0);
  }

  @Test
  void aSmallFileIsReadWholeByOpeningIt() throws IOException {
    Table small = Scans.events(100);
    var input = new WatchedFile(Scans.write(small, Scans.options(Layout.STANDARD, 100, 100)), 0);
    try (InlayFile file = InlayFile.open(input)) {
      assertThat(Scans.run(file.scan()).assertAllOf(small).stats().bytesRead())
          .isEqualTo(file.length());
    }
    assertThat(input.requests).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, SLOW})
  void aDualFilesStandardCopyIsNeverRead(int delay) throws IOException {
    var input = new WatchedFile(dual, delay);
    try (InlayFile file = InlayFile.open(input)) {
      Scans.Result all = Scans.run(file.scan()).assertAllOf(TABLE).assertReadAs(Layout.DUAL);
      assertThat(all.stats().bytesRead())
          .isEqualTo(input.requests.stream().mapToLong(WatchedFile.Request::length).sum());
      Scans.run(file.scan().columns("id", "note"), 2).assertAllOf(TABLE);
    }
    List<WatchedFile.Request> afterOpening = input.requests.subList(1, input.requests.size());
    for (FileDescription.RowGroup group : description.rowGroups()) {
      for (FileDescription.Copies copies : group.columns()) {
        assertThat(afterOpening)
            .noneMatch(it -> it.touches(copies.standard().offset(), copies.standard().length()));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, SLOW})
  void prunedPagesAreNotRead(int delay) throws IOException {
    var input = new WatchedFile(dual, delay);
    try (InlayFile file = InlayFile.open(input)) {
      var two = or(eq(longColumn("id"), 12_500L), eq(longColumn("id"), 14_500L));
      Scans.run(file.scan().filter(two)).assertRowsOf(TABLE, 12_500, 14_500);
    }
    FileDescription.EmbeddedChunk notes =
        description.rowGroups().get(1).columns().get(3).embedded();
    long page = (notes.length() - notes.headLength()) / 10;
    for (int number = 0; number < 10; number++) {
      long middle = notes.offset() + notes.headLength() + number * page + page / 2;
      assertThat(input.requests.stream().anyMatch(it -> it.touches(middle - page / 3, page / 2)))
          .as("page %d is read", number)
          .isEqualTo(number == 2 || number == 4);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMPACT", "STANDARD"})
  void aRunOfPagesComesInFewRequestsAndEndsSoonAfterTheLastWantedRow(Layout layout)
      throws IOException {
    MemoryFile manyPages = Scans.write(TABLE, Scans.options(layout, 40_000, 200));
    var input = new WatchedFile(manyPages, 0);
    try (InlayFile file = InlayFile.open(input)) {
      Scans.Result all = Scans.run(file.scan().columns("note")).assertAllOf(TABLE);
      assertThat(input.requests).as("of 200 pages").hasSizeLessThan(20);

      Scans.Result first =
          Scans.run(file.scan().columns("note").filter(lt(longColumn("id"), 4000L)));
      assertThat(first.rows()).isEqualTo(Scans.range(0, 4000));
      assertThat(first.stats().bytesRead()).isLessThan(all.stats().bytesRead() / 2);
    }
  }

  @Test
  void slowStorageGetsOneRequestPerRowGroupSentAhead() throws IOException {
    var input = new WatchedFile(dual, SLOW);
    try (InlayFile file = InlayFile.open(input)) {
      Scans.run(file.scan().columns("id", "key", "note")).assertAllOf(TABLE);
    }
    assertThat(input.requests).hasSize(1 + 4);
    assertThat(input.requests.subList(1, 5))
        .noneMatch(it -> it.thread().equals(Thread.currentThread()));
  }

  @Test
  void storageThatTurnsSlowIsFetchedAheadFromThenOn() throws IOException {
    var input = new WatchedFile(dual, 0);
    try (InlayFile file = InlayFile.open(input);
        Scan scan = file.scan().build()) {
      int first = scan.next().rowCount();
      input.requests.clear();
      input.delayMillis = SLOW;
      assertThat(Scans.finish(scan, 1).rows()).isEqualTo(Scans.range(first, TABLE.rowCount()));
    }
    assertThat(input.requests).as("of 160 pages").hasSizeLessThan(16);
  }

  @Test
  void onSlowStorageADamagedChunkStillFallsBack() throws IOException {
    byte[] bytes = dual.bytes().clone();
    FileDescription.EmbeddedChunk keys = description.rowGroups().get(2).columns().get(1).embedded();
    bytes[(int) (keys.offset() + keys.length() / 2)] ^= 1;
    var input = new WatchedFile(new MemoryFile(bytes), SLOW);
    try (InlayFile file = InlayFile.open(input)) {
      assertThat(Scans.run(file.scan()).assertAllOf(TABLE).stats().fallbacks()).isEqualTo(1);
    }
    assertThat(input.requests).hasSizeLessThan(10);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, SLOW})
  void aFailedReadIsAnIoErrorAndNoReasonToFallBack(int delay) throws IOException {
    var input = new WatchedFile(dual, delay);
    try (InlayFile file = InlayFile.open(input)) {
      var failure = new IOException("connection reset");
      for (ScanBuilder builder :
          List.of(file.scan(), file.scan().filter(eq(longColumn("key"), 1_000_000_000L)))) {
        try (Scan scan = builder.build()) {
          input.failure = failure;
          assertThatThrownBy(() -> Scans.finish(scan, 1)).isSameAs(failure);
          input.failure = null;
          assertThatThrownBy(scan::next).isSameAs(failure);
          assertThat(scan.stats().fallbacks()).isZero();
        }
      }
      Scans.run(file.scan()).assertAllOf(TABLE).assertReadAs(Layout.DUAL);
    }
  }
}
