package dev.inlay.adbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class IngestTest extends DriverFixture {
  /** Hadoop's view of the folder stands for storage without renames of whole folders. */
  @Test
  void aTableThatIsNotLocalGetsEachFileByUpload() throws Exception {
    Location remote = Location.of(folder.toUri().toString());
    assertThat(remote).isNotInstanceOf(LocalLocation.class);
    connection.close();
    connection = new FolderConnection(remote, ReadOptions.DEFAULT, WriteOptions.DEFAULT, allocator);

    ingest("t", BulkIngestMode.CREATE, "Ada");
    ingest("t", BulkIngestMode.APPEND, "Grace");
    assertFails(
        AdbcStatusCode.NOT_IMPLEMENTED,
        "only a local folder",
        () -> ingest("t", BulkIngestMode.REPLACE, "Edsger"));
    assertThat(query("SELECT name FROM t ORDER BY name")).containsExactly("Ada", "Grace");
  }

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

  @Test
  void aNameThatSqlMadeIsRefusedInAnyLetterCase() throws Exception {
    ingest("shadowed", BulkIngestMode.CREATE, "Ada");
    query("CREATE TABLE \"People\" (id INTEGER, name VARCHAR)");
    query("CREATE VIEW pets AS SELECT 1");
    query("CREATE OR REPLACE VIEW shadowed AS SELECT 1");
    List<Path> before = files();

    for (String name : List.of("people", "PEOPLE", "Pets", "shadowed")) {
      for (BulkIngestMode mode : BulkIngestMode.values()) {
        assertFails(AdbcStatusCode.ALREADY_EXISTS, "drop it first", () -> ingest(name, mode, "x"));
      }
    }
    assertThat(files()).isEqualTo(before);
    query("DROP TABLE people");
    ingest("people", BulkIngestMode.CREATE, "Ada");
    assertThat(query("SELECT name FROM people")).containsExactly("Ada");
  }

  @Test
  void anAppendMustMeanWhatTheTableMeans() throws Exception {
    ArrowType seconds = new ArrowType.Duration(TimeUnit.SECOND);
    ArrowType millis = new ArrowType.Duration(TimeUnit.MILLISECOND);
    ArrowType longs = new ArrowType.Int(64, true);
    int tables = 0;
    for (List<ArrowType> pair :
        List.of(List.of(seconds, millis), List.of(seconds, longs), List.of(longs, millis))) {
      for (ArrowType around :
          new ArrowType[] {null, ArrowType.List.INSTANCE, ArrowType.Struct.INSTANCE}) {
        try (AdbcStatement statement =
            connection.bulkIngest("t" + tables++, BulkIngestMode.CREATE)) {
          ingestNull(statement, pair.get(0), around);
          assertFails(
              AdbcStatusCode.ALREADY_EXISTS,
              "Duration",
              () -> ingestNull(statement, pair.get(1), around));
          ingestNull(statement, pair.get(0), around);
        }
      }
    }
    assertThat(files()).hasSize(2 * tables);
  }

  @Test
  void anotherSpellingOfTheSameValuesAppends() throws Exception {
    try (AdbcStatement texts = connection.bulkIngest("texts", BulkIngestMode.CREATE);
        AdbcStatement instants = connection.bulkIngest("instants", BulkIngestMode.CREATE)) {
      ingestNull(texts, ArrowType.Utf8.INSTANCE, null);
      ingestNull(texts, ArrowType.LargeUtf8.INSTANCE, null);
      ingestNull(instants, new ArrowType.Timestamp(TimeUnit.SECOND, "UTC"), null);
      ingestNull(instants, new ArrowType.Timestamp(TimeUnit.MICROSECOND, "Asia/Tokyo"), null);
    }
    assertThat(query("SELECT count(texts.c), count(instants.c), count(*) FROM texts, instants"))
        .containsExactly("0|0|4");
  }

  private void ingestNull(AdbcStatement statement, ArrowType type, ArrowType around)
      throws Exception {
    Field field = Field.nullable("c", type);
    if (around != null) {
      field = new Field("outer", FieldType.nullable(around), List.of(field));
    }
    try (var batch = VectorSchemaRoot.create(new Schema(List.of(field)), allocator)) {
      batch.allocateNew();
      batch.setRowCount(1);
      statement.bind(batch);
      statement.executeUpdate();
    }
  }
}
