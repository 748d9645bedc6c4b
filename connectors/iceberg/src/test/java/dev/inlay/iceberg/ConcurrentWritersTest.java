package dev.inlay.iceberg;

import static org.apache.iceberg.FileFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.tables.managed.Crew;
import dev.inlay.tables.managed.TableConversion;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another writer commits after a conversion has written its files, and before it commits them. */
@Tag("heavy")
class ConcurrentWritersTest extends TableFixture {
  private final List<String> expected = new ArrayList<>();
  private int interruptions;

  private interface Change {
    void commit() throws IOException;
  }

  private TableConversion interrupted(int times, Change change) {
    Crew crew =
        (errands, converter, progress) -> {
          List<Serializable> results = Crew.local().run(errands, converter, progress);
          if (interruptions++ < times) {
            change.commit();
            expected.clear();
            expected.addAll(stock.rowsWithLineage());
          }
          return results;
        };
    return Ours.request(Ours.DUAL).withCrew(crew);
  }

  private Ours.Report convertDuring(Change change) throws IOException {
    Ours.Report report = ours.convert(interrupted(1, change));
    assertThat(stock.rowsWithLineage()).isEqualTo(expected);
    assertThat(ours.rows()).isEqualTo(stock.rows());
    assertThat(written()).hasSize(report.converted);
    return report;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void anAppendStays(int version) throws IOException {
    createSimple(version);

    assertThat(convertDuring(() -> append(100, 110)).converted).isEqualTo(2);
    assertThat(expected).hasSize(110);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aFileWithNewPositionDeletesIsConvertedAgain(int version) throws IOException {
    createSimple(version);
    stock.deleteByPosition(row -> id(row) == 2, PARQUET);

    Ours.Report report = convertDuring(() -> stock.deleteByPosition(row -> id(row) == 4, PARQUET));

    assertThat(report.converted).isEqualTo(2);
    assertThat(expected).hasSize(98);
    assertThat(stock.deletes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void equalityDeletesStayEvenWhenAllOlderFilesGo(int version) throws IOException {
    createSimple(version);

    Ours.Report report =
        convertDuring(
            () -> {
              stock.deleteByEquality(row -> id(row) == 10, PARQUET, "id");
              stock.deleteByEquality(row -> id(row) == 11, PARQUET, "id");
              append(10, 11);
            });

    assertThat(report.converted).isEqualTo(2);
    assertThat(expected).hasSize(99);
  }

  @Test
  void aDroppedPartitionStaysDropped() throws IOException {
    createSimple(2);

    Ours.Report report =
        convertDuring(
            () ->
                stock
                    .table()
                    .newDelete()
                    .deleteFromRowFilter(Expressions.equal("kind", "a"))
                    .commit());

    assertThat(report.converted).isOne();
    assertThat(report.notes).singleElement().asString().contains("another writer removed 1");
    assertThat(expected).hasSize(50);
  }

  @Test
  void rowsThatARollbackBringsBackStay() throws IOException {
    createSimple(2);
    long whole = stock.table().currentSnapshot().snapshotId();
    stock.deleteByEquality(row -> id(row) < 10, PARQUET, "id");

    convertDuring(() -> stock.table().manageSnapshots().rollbackTo(whole).commit());

    assertThat(expected).hasSize(100);
  }

  @Test
  void rowIdsThatAnUpgradeGivesOutStay() throws IOException {
    createSimple(2);

    convertDuring(
        () -> {
          stock.table().updateProperties().set("format-version", "3").commit();
          append(100, 102);
        });

    assertThat(expected).hasSize(102).allMatch(row -> row.matches(".*_row_id=\\d.*"));
  }

  @Test
  void aFileThatNeverRestsIsGivenUp() throws IOException {
    createSimple(3);

    Ours.Report report =
        ours.attempt(
            interrupted(
                99, () -> stock.deleteByPosition(row -> id(row) == 2 * interruptions, PARQUET)));

    assertThat(report.succeeded).isFalse();
    assertThat(report.failures).singleElement().asString().contains("kind=a", "keep deleting");
    assertThat(stock.rowsWithLineage()).isEqualTo(expected);
    assertThat(written()).hasSize(1);
  }
}
