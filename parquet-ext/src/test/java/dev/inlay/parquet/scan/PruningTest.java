package dev.inlay.parquet.scan;

import static dev.inlay.parquet.scan.Scans.column;
import static dev.inlay.parquet.scan.Scans.range;
import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.binaryColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.gtEq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.apache.parquet.filter2.predicate.FilterApi.notEq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanStats;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each stage on three row groups of ten pages, in every layout. */
@ParameterizedClass
@EnumSource(Layout.class)
class PruningTest {
  private static final int ROWS = 30_000;
  private static final Table TABLE = Scans.events(ROWS);
  private static InlayFile file;
  private final Layout layout;

  PruningTest(Layout layout) {
    this.layout = layout;
  }

  @BeforeParameterizedClassInvocation
  static void write(Layout layout) throws IOException {
    file =
        InlayFile.open(
            Scans.write(TABLE, Scans.options(layout, 10_000, 1000).withBloomFilter("key")));
  }

  @AfterAll
  static void close() throws IOException {
    file.close();
  }

  private static long pages(ScanStats stats) {
    return stats.sandboxPages() + stats.standardPages();
  }

  @Test
  void statisticsAndThePageIndexLeaveOnePageOfEachColumn() throws IOException {
    ScanStats stats =
        Scans.run(file.scan().filter(eq(longColumn("id"), 14_321L)))
            .assertRowsOf(TABLE, 14_321)
            .assertReadAs(layout)
            .stats();
    assertThat(stats.rowsSkippedByStatistics()).isEqualTo(20_000);
    assertThat(stats.rowsSkippedByPageIndex()).isEqualTo(9000);
    assertThat(stats.rowsSkippedByFilter()).isEqualTo(999);
    assertThat(pages(stats)).isEqualTo(4);
  }

  @Test
  void aFilterThatStatisticsProveIsNotEvaluated() throws IOException {
    Scans.Result result = Scans.run(file.scan().columns().filter(gtEq(longColumn("id"), 10_000L)));
    result.assertRowsOf(TABLE, range(10_000, ROWS));
    assertThat(pages(result.stats())).isZero();
  }

  @Test
  void aBloomFilterRulesOutAnAbsentKey() throws IOException {
    ScanStats stats = Scans.run(file.scan().filter(eq(longColumn("key"), 1_000_000_001L))).stats();
    assertThat(stats.rowsSkippedByBloomFilters()).isEqualTo(ROWS);
    assertThat(pages(stats)).isZero();
  }

  @Test
  void aDictionaryRulesOutAnAbsentValue() throws IOException {
    var absent = eq(binaryColumn("colour"), Binary.fromString("blue"));
    ScanStats stats = Scans.run(file.scan().filter(absent)).stats();
    assertThat(stats.rowsSkippedByDictionaries()).isEqualTo(ROWS);
    assertThat(pages(stats)).isZero();
  }

  @Test
  void otherColumnsAreReadOnlyWhereRowsSurvive() throws IOException {
    RowFilter two = RowFilter.test(column(file, "id"), (ids, at) -> ids.getLong(at) % 20_000 == 5);
    ScanStats stats =
        Scans.run(file.scan().filter(two))
            .assertRowsOf(TABLE, 5, 20_005)
            .assertReadAs(layout)
            .stats();
    assertThat(pages(stats)).isEqualTo(30 + 2 * 3);
  }

  @Test
  void theMostSelectiveConditionRunsFirst() throws IOException {
    var calls = new AtomicInteger();
    RowFilter wide = RowFilter.test(column(file, "key"), (keys, at) -> calls.incrementAndGet() > 0);
    RowFilter narrow = RowFilter.test(column(file, "id"), (ids, at) -> ids.getLong(at) % 100 == 0);
    assertThat(Scans.run(file.scan().filter(RowFilter.and(wide, narrow))).rows()).hasSize(300);
    assertThat(calls.get()).isLessThan(ROWS / 10);
  }

  @Test
  void rowsAreFetchedByNumberFromTheirPagesAlone() throws IOException {
    ScanStats stats =
        Scans.run(file.scan().rows(29_999, 7, 15_000, 7, 9))
            .assertRowsOf(TABLE, 7, 9, 15_000, 29_999)
            .assertReadAs(layout)
            .stats();
    assertThat(pages(stats)).isEqualTo(3 * 4);
    assertThatThrownBy(() -> file.scan().rows(ROWS)).hasMessageContaining("there is no row 30000");
  }

  @Test
  void aTightenedFilterHoldsFromTheNextBatchAndPrunesLaterPages() throws IOException {
    try (Scan scan = file.scan().batchRows(100).build()) {
      Batch first = scan.next();
      assertThat(first.rowCount()).isEqualTo(100);
      scan.tighten(and(gtEq(longColumn("id"), 150L), lt(longColumn("id"), 2500L)));
      scan.tighten(notEq(longColumn("id"), 150L));
      Scans.Result rest = Scans.finish(scan, 1);
      assertThat(rest.rows()).isEqualTo(range(151, 2500));
      assertThat(rest.stats().rowsSkippedByPageIndex()).isEqualTo(7000);
      assertThat(rest.stats().rowsSkippedByStatistics()).isEqualTo(20_000);
      assertThat(pages(rest.stats())).isEqualTo(3 * 4);
    }
  }

  @Test
  void aColumnThatTheFileLacksIsNullInEveryRow() throws IOException {
    assertThat(Scans.run(file.scan().filter(lt(longColumn("later"), 5L))).rows()).isEmpty();
    assertThat(Scans.run(file.scan().filter(notEq(longColumn("later"), 5L))).rows()).hasSize(ROWS);
  }

  @Test
  void byteRangesThatTileTheFileReturnEachRowOnce() throws IOException {
    for (long cut = 0; cut <= file.length(); cut += file.length() / 17) {
      long[] before = Scans.run(file.scan().columns().range(0, cut)).rows();
      long[] after = Scans.run(file.scan().columns().range(cut, file.length())).rows();
      assertThat(before).isEqualTo(range(0, before.length));
      assertThat(after).isEqualTo(range(before.length, ROWS));
    }
  }

  @Test
  void keptDictionariesStayTheSameObjectWithinAChunk() throws IOException {
    try (Scan scan = file.scan().columns("colour").keepDictionaries(true).build()) {
      var dictionary = scan.next().dictionary(0);
      assertThat(dictionary.size()).isEqualTo(3);
      assertThat(scan.next().dictionary(0)).isSameAs(dictionary);
    }
  }
}
