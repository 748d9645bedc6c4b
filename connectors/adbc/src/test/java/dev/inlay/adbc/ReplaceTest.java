package dev.inlay.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.LocalLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.junit.jupiter.api.Test;

/** REPLACE deletes a plain table's data files, and nothing else. */
class ReplaceTest extends DriverFixture {
  private static final String ROW = "SELECT 1 AS id, 'old' AS name";

  private void replace(String table) throws Exception {
    ingest(table, BulkIngestMode.REPLACE, "new");
  }

  @Test
  void otherFilesStay() throws Exception {
    List<Path> others =
        List.of(
            text("t/zz.docx", "a document"),
            text("t/.git/HEAD", "ref"),
            text("t/k=2/notes.txt", "notes"),
            text("t/_SUCCESS", ""),
            parquet("t/_backup/a.parquet", ROW),
            parquet("elsewhere/a.parquet", ROW));
    parquet("t/k=1/a.parquet", ROW);
    parquet("t/k=2/000000_0", ROW);
    Files.createSymbolicLink(folder.resolve("t/k=1/link.parquet"), others.get(5));

    replace("T");
    ingest("t", BulkIngestMode.APPEND, "more");

    assertThat(query("SELECT name FROM t")).containsExactlyInAnyOrder("new", "more");
    assertThat(files()).containsAll(others).hasSize(others.size() + 2);
    assertThat(folder.resolve("t/k=1")).doesNotExist();
  }

  @Test
  void aSingleFileOrALinkGivesWayToAFolder() throws Exception {
    parquet("single.parquet", ROW);
    Path target = parquet("target/a.parquet", ROW);
    Files.createSymbolicLink(folder.resolve("alias"), target.getParent());
    replace("single");
    replace("alias");
    assertThat(query("SELECT name FROM (FROM single UNION ALL FROM alias UNION ALL FROM target)"))
        .containsExactly("new", "new", "old");
    assertThat(files()).hasSize(3);
  }

  @Test
  void aTableWithALogTakesNoIngest() throws Exception {
    for (String table : List.of("ice/data", "lake/delta", "hudi", "sink")) {
      parquet(table + "/a.parquet", ROW);
    }
    text("ice/metadata/v1.metadata.json", "{}");
    text("lake/delta/_delta_log/0.json", "{}");
    text("hudi/.hoodie/hoodie.properties", "");
    text("sink/_spark_metadata/0", "v1\n");
    List<Path> before = files();

    for (String table : List.of("ice", "lake", "hudi", "sink")) {
      for (BulkIngestMode mode : List.of(BulkIngestMode.REPLACE, BulkIngestMode.APPEND)) {
        assertFails(AdbcStatusCode.INVALID_STATE, "log", () -> ingest(table, mode, "x"));
      }
    }
    connection.close();
    connection = connect(folder.resolve("lake/delta"), "inlay.decoders", "any");
    assertFails(AdbcStatusCode.INVALID_STATE, "Delta", () -> replace("a"));
    assertFails(AdbcStatusCode.INVALID_STATE, "Delta", () -> replace("b"));
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void whatMayNotBeTheTablesOwnDataIsLeftAlone() throws Exception {
    parquet("mixed/a.parquet", ROW);
    text("mixed/part-00000", "a job's text output");
    parquet("linked/a.parquet", ROW);
    Path target = parquet("target/a.parquet", ROW);
    Files.createSymbolicLink(folder.resolve("linked/more"), target.getParent());
    List<Path> before = files();

    assertFails(AdbcStatusCode.INVALID_STATE, "part-00000", () -> replace("mixed"));
    assertFails(AdbcStatusCode.IO, "behind the link", () -> replace("linked"));
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void aFailureHalfwayPutsEveryFileBack() throws Exception {
    parquet("t/k=1/a.parquet", ROW);
    parquet("t/k=2/a.parquet", ROW);
    text("t/README", "keep me");
    List<Path> before = files();
    Path table = folder.resolve("t");
    List<FileSet.Member> data = FileSet.list(table.toString()).parquet().members();

    try (var withoutItsFile = new Staging(new LocalLocation(folder))) {
      assertThatThrownBy(() -> withoutItsFile.replace(table, data, "t"))
          .isInstanceOf(IOException.class);
    }
    assertThat(files()).isEqualTo(before);
  }
}
