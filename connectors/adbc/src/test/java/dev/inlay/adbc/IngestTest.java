package dev.inlay.adbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.junit.jupiter.api.Test;

class IngestTest extends DriverFixture {
  @Test
  void eachModeDoesWhatAdbcSays() throws Exception {
    assertFails(
        AdbcStatusCode.NOT_FOUND, "people", () -> ingest("people", BulkIngestMode.APPEND, "x"));
    assertThat(ingest("people", BulkIngestMode.CREATE_APPEND, "Ada", "Grace")).isEqualTo(2);
    assertFails(
        AdbcStatusCode.ALREADY_EXISTS,
        "people",
        () -> ingest("People", BulkIngestMode.CREATE, "x"));
    ingest("people", BulkIngestMode.CREATE_APPEND, "Edsger");
    assertThat(query("SELECT name FROM people"))
        .containsExactlyInAnyOrder("Ada", "Grace", "Edsger");

    ingest("people", BulkIngestMode.REPLACE, "Barbara");
    assertThat(query("SELECT name FROM people")).containsExactly("Barbara");
    assertThat(files()).hasSize(1);
    try (var file = InlayFile.open(files().get(0))) {
      assertThat(file.layout()).isEqualTo(Layout.COMPACT);
    }
  }

  @Test
  void oneStatementTakesBatchAfterBatch() throws Exception {
    try (var batch = people("Ada");
        AdbcStatement statement = connection.bulkIngest("people", BulkIngestMode.REPLACE)) {
      statement.bind(batch);
      statement.executeUpdate();
      statement.executeUpdate();
    }
    assertThat(query("SELECT count(*) FROM people")).containsExactly("2");
  }

  @Test
  void aRefusedIngestChangesNothing() throws Exception {
    Files.createDirectories(folder.resolve("other"));
    Files.createDirectories(folder.resolve("notes"));
    Files.writeString(folder.resolve("notes/plan.txt"), "keep me");
    query("COPY (SELECT 1.5 AS id) TO '" + folder + "/other/1.parquet'");
    query("COPY (SELECT 1 AS id, 'x' AS name) TO '" + folder + "/single.parquet'");
    List<Path> before = files();

    assertFails(
        AdbcStatusCode.ALREADY_EXISTS,
        "id DECIMAL(2,1)",
        () -> ingest("other", BulkIngestMode.APPEND, "x"));
    assertFails(
        AdbcStatusCode.NOT_IMPLEMENTED,
        "single file",
        () -> ingest("single", BulkIngestMode.APPEND, "x"));
    assertFails(
        AdbcStatusCode.INVALID_STATE,
        "left alone",
        () -> ingest("notes", BulkIngestMode.REPLACE, "x"));
    for (String name : List.of("../outside", "a/b", "..", "_hidden", "", "a.parquet")) {
      assertFails(
          AdbcStatusCode.INVALID_ARGUMENT, "name", () -> ingest(name, BulkIngestMode.CREATE, "x"));
    }
    assertThat(files()).isEqualTo(before);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
