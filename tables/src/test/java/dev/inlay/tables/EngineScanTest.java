package dev.inlay.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.sql.Where;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a table offers an engine: hints, dictionary codes, and opening only some files. */
class EngineScanTest extends LakeFixture {
  private static long rows(Table table, String hint) throws IOException {
    long rows = 0;
    try (TableScan scan = table.scan().hint(Where.parse(hint, table.schema())).build()) {
      for (RowGroupScan next = scan.nextRowGroup(); next != null; next = scan.nextRowGroup()) {
        try (RowGroupScan group = next) {
          for (Batch batch = group.next(); batch != null; batch = group.next()) {
            rows += batch.rowCount();
          }
        }
      }
    }
    return rows;
  }

  @Test
  void aHintIsDroppedOnlyWhereNearlyEveryRowPasses() throws Exception {
    lake.write("a.parquet", "SELECT range AS id, range % 100 AS n FROM range(10000)");
    Table table = lake.table();

    assertThat(rows(table, "n < 10")).isEqualTo(1000);
    assertThat(rows(table, "id < 6000")).isEqualTo(6000);
    assertThat(rows(table, "n > 0")).isEqualTo(10_000);
    assertThat(Lake.values(table.scan().where("n > 0"))).hasSize(9900);
  }

  @Test
  void onlyColumnsThatWereAskedForComeAsCodes() throws Exception {
    lake.write("k=1/a.parquet", "SELECT 'x' || range % 2 AS a, a AS b FROM range(1000)");
    Table table = lake.table();
    List<Column> columns = table.schema().columns();
    try (TableScan scan =
        table.scan().keepDictionaries(List.of(columns.get(0), columns.get(2))).build()) {
      Batch batch = scan.next();
      assertThat(batch.dictionary(0).size()).isEqualTo(2);
      assertThat(batch.dictionary(1)).isNull();
      assertThat(batch.dictionary(2)).isNull();
    }
  }

  @Test
  void filesThatTheirPathsRuleOutAreNeverOpened() throws Exception {
    lake.write("k=1/a.parquet", "SELECT 1 a");
    lake.write("k=2/a.parquet", "SELECT 2 a");
    Files.writeString(lake.write("k=3/a.parquet", "SELECT 3 a"), "damaged");
    TableBuilder files =
        Table.builder(FileSet.ofTable(List.of(lake.folder.toString())), ReadOptions.DEFAULT);
    Table first = files.openFirst();
    Table matching = files.openMatching(first, Where.parse("k = 2 AND a > 0", first.schema()));

    assertThat(Lake.values(matching.scan().where("k = 2"))).containsExactly("2");
    assertThatThrownBy(files::open).hasMessageContaining("k=3");
  }
}
