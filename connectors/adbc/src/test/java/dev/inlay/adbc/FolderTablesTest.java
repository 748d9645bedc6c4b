package dev.inlay.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.junit.jupiter.api.Test;

/** Which rows and columns a subfolder has. */
class FolderTablesTest extends DriverFixture {
  @Test
  void aBoundPartitionKeyOpensOnlyItsFiles() throws Exception {
    for (int id = 1; id <= 3; id++) {
      parquet("t/id=" + id + "/a.parquet", "SELECT 'n" + id + "' AS name");
    }
    try (var keys = people("n1");
        AdbcStatement statement = connection.createStatement()) {
      statement.setSqlQuery("FROM t WHERE id = ? AND name = ?");
      statement.bind(keys);
      assertThat(rows(statement.executeQuery().getReader())).containsExactly("n1|1");
    }
    assertThat(connection.getOption(InlayDriver.FILES_READ)).isOne();
  }

  @Test
  void laterFilesAddColumnsAndWidenThem() throws Exception {
    parquet("t/k=7/a.parquet", "SELECT 1 AS id, 0 AS k");
    text("t/README.md", "About this table");
    assertThat(query("FROM t")).containsExactly("1|7");
    parquet("t/k=7/b.parquet", "SELECT 5000000000 AS id, 'x' AS note");
    parquet("t/k=NULL/a.parquet", "SELECT 3 AS id");

    assertThat(query("SELECT id, k + 1, note FROM t"))
        .containsExactly("1|8|null", "5000000000|8|x", "3|null|null");
    assertThat(connection.getTableSchema(null, null, "t").getFields()).hasSize(3);
  }

  @Test
  void aPreparedQuerySeesTheFilesOfTheMomentWhenItRuns() throws Exception {
    parquet("t/k=1/a.parquet", "SELECT 1 AS id");
    try (AdbcStatement statement = connection.createStatement()) {
      statement.setSqlQuery("CREATE SEQUENCE once; FROM t");
      statement.prepare();
      parquet("t/k=1/b.parquet", "SELECT 2 AS id, 'x' AS note");
      assertThat(rows(statement.executeQuery().getReader())).containsExactly("1|null|1", "2|x|1");
    }
  }

  @Test
  void sqlCanDescribeTheTables() throws Exception {
    parquet("t/a.parquet", "SELECT 1 AS id");
    text("damaged.parquet", "PAR1");
    assertThat(query("SHOW TABLES")).containsExactly("damaged", "t");
    assertThat(query("SELECT column_name, column_type FROM (DESCRIBE t)"))
        .containsExactly("id|INTEGER");
    assertThat(
            query(
                "SELECT column_name, data_type FROM information_schema.columns"
                    + " WHERE table_name = 't'"))
        .containsExactly("id|INTEGER");
  }

  @Test
  void theNullTypeTakesTheOtherFilesType() throws Exception {
    connection.close();
    Path cases =
        Path.of(System.getProperty("inlay.root"), "connectors/duckdb/src/test/resources/cases");
    connection = connect(cases, "inlay.decoders", "any");
    assertThat(query("FROM \"null-type-later\"")).containsExactly("1|x", "2|null");
    assertThat(query("SELECT typeof(k), k FROM \"hive-null\""))
        .containsExactly("BIGINT|7", "BIGINT|null");
  }

  @Test
  void logsAreHonouredOrRefused() throws Exception {
    Path committed = parquet("sink/part-0.parquet", "SELECT 1");
    parquet("sink/part-1.parquet", "SELECT 2");
    text(
        "sink/_spark_metadata/0",
        "v1\n{\"path\":\"" + committed.toUri() + "\",\"action\":\"add\"}");
    parquet("lake/delta/a.parquet", "SELECT 1");
    text("lake/delta/_delta_log/0.json", "{}");
    parquet("ice/data/a.parquet", "SELECT 1");
    text("ice/metadata/v1.metadata.json", "{}");
    parquet("loop/a.parquet", "SELECT 1");
    Files.createSymbolicLink(folder.resolve("loop/again"), folder.resolve("loop"));

    assertThat(query("FROM sink")).containsExactly("1");
    assertFails(AdbcStatusCode.IO, "Delta", () -> query("FROM lake"));
    assertFails(AdbcStatusCode.IO, "link", () -> query("FROM loop"));
    connection.close();
    connection = connect(folder.resolve("ice"), "inlay.decoders", "any");
    assertFails(AdbcStatusCode.IO, "Iceberg", () -> query("FROM data"));
  }

  @Test
  void namesAreTheSameOnlyWhereSqlSaysSo() throws Exception {
    ingest("É", BulkIngestMode.CREATE, "upper");
    ingest("é", BulkIngestMode.REPLACE, "lower");
    parquet("twice.parquet", "SELECT 1");
    parquet("Twice/a.parquet", "SELECT 2");

    assertThat(query("SELECT a.name, b.name FROM \"É\" a, \"é\" b")).containsExactly("upper|lower");
    assertThatThrownBy(() -> query("FROM twice")).hasMessageContaining("could be any of");
  }

  @Test
  void sqlCannotLoseAFoldersTableAndItsTransactionsBlockNoOthers() throws Exception {
    ingest("people", BulkIngestMode.CREATE, "Ada");
    query("ALTER VIEW people RENAME TO folk");
    assertThat(query("SELECT name FROM people")).containsExactly("Ada");
    query("DROP VIEW people");
    assertThat(query("SELECT name FROM people")).containsExactly("Ada");
    try (AdbcStatement open = connection.createStatement()) {
      open.setSqlQuery("BEGIN; CREATE TABLE pets (id INTEGER)");
      open.executeUpdate();
      ingest("pets", BulkIngestMode.CREATE, "Rex");
      assertThat(query("SELECT name FROM people")).containsExactly("Ada");
    }
    assertThat(query("SELECT name FROM pets")).containsExactly("Rex");
  }
}
