package dev.inlay.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.inlay.iceberg.internal.storage.Secrets;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways to name a table and a snapshot. */
class NamingTest extends TableFixture {
  @Test
  void aFolderFollowsItsHintAndTheCommitsAfterIt() throws IOException {
    createSimple(2);
    stock.table().updateProperties().set("write.metadata.compression-codec", "gzip").commit();
    append(100, 110);
    Path hint = Files.writeString(root.resolve("metadata/version-hint.text"), "1\n");
    Files.delete(root.resolve("metadata/.version-hint.text.crc"));

    assertThat(Table.open(root.toString()).rowCount()).isEqualTo(110);
    assertThat(Table.open("file:" + root + "/").rowCount()).isEqualTo(110);
    assertThat(Table.open(root + "/metadata/v2.metadata.json").rowCount()).isEqualTo(100);

    Files.delete(hint);
    assertThatThrownBy(ours::open)
        .hasMessageContainingAll("does not say which", "v4.gz.metadata.json");
  }

  @Test
  void aHintDoesNotCountOnceACatalogWritesThere() throws IOException {
    createSimple(2);
    Files.createFile(root.resolve("metadata/12345678-5d41-4c7a-8f63-0a1b2c3d4e5f.metadata.json"));
    assertThat(ours.rows()).hasSize(100);

    Files.createFile(
        root.resolve("metadata/00000-9b2c1f0e-5d41-4c7a-8f63-0a1b2c3d4e5f.metadata.json"));
    assertThatThrownBy(ours::open).hasMessageContaining("does not say which");
  }

  @Test
  void aSnapshotGoesByItsIdATagABranchOrATime() throws IOException {
    createSimple(2);
    Snapshot first = stock.table().currentSnapshot();
    stock
        .table()
        .manageSnapshots()
        .createTag("t", first.snapshotId())
        .createBranch("b", first.snapshotId())
        .commit();
    append(100, 110);
    String then = Instant.ofEpochMilli(first.timestampMillis()).toString();

    for (String version : new String[] {"" + first.snapshotId(), "t", "b", then}) {
      assertThat(ours.open(version).rowCount()).as(version).isEqualTo(100);
    }
    assertThat(ours.open("main").rowCount()).isEqualTo(110);
    assertThatThrownBy(() -> ours.open("2001-01-01T00:00:00Z")).hasMessageContaining("as old as");
    assertThatThrownBy(() -> ours.open("nope")).hasMessageContaining("no snapshot, branch or tag");
  }

  @Test
  void aTableWithADeltaLogTooStaysRefused() throws IOException {
    createSimple(2);
    Files.createDirectory(root.resolve("_delta_log"));

    assertThatThrownBy(() -> Table.open(root.toString())).hasMessageContaining("a Delta table");
  }

  @Test
  void aLostManifestOrDamagedMetadataIsNamed() throws IOException {
    createSimple(2);
    String manifest =
        stock.table().currentSnapshot().allManifests(stock.table().io()).get(0).path();
    Files.delete(Path.of(manifest));
    assertThatThrownBy(ours::open).isInstanceOf(IOException.class).hasMessageContaining(manifest);

    Files.writeString(root.resolve("metadata/v2.metadata.json"), "{");
    assertThatThrownBy(ours::open)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("v2.metadata.json");
  }

  @Test
  void aMovedTableSaysSo() throws IOException {
    createSimple(2);
    Path moved = Files.move(root, folder.resolve("moved"));

    assertThatThrownBy(() -> Table.open(moved.toString())).hasMessageContaining("table moved?");
  }

  @ParameterizedTest
  @EnumSource(names = {"JDBC", "REST"})
  void aCatalogsTableIsReadAndConvertedButNoFailureShowsASecret(Warehouse.Kind kind)
      throws Exception {
    try (var warehouse = new Warehouse(kind, folder)) {
      stock = warehouse.create("db.t", SIMPLE, BY_KIND, 2);
      append(0, 100);

      assertThat(warehouse.ours("db.t").convert().converted).isEqualTo(2);
      assertThat(warehouse.ours("db.t").rows()).isEqualTo(stock.rows()).hasSize(100);
      assertThatThrownBy(new Ours(stock)::open).hasMessageContaining("does not say which");
      assertThatThrownBy(warehouse.ours("db.other")::open)
          .hasMessageContainingAll("db.other", "does not exist");

      String wrong = Files.readString(warehouse.file()).replace(Warehouse.PASSWORD, "hunter2");
      assertThat(trace(Files.writeString(warehouse.file(), wrong)))
          .contains("lake.properties")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aPasswordInAUriIsNotShownEither() throws IOException {
    String uri = "jdbc:nothing://me:hunter2@127.0.0.1/db?password=swordfish";
    Map<String, String> settings =
        Map.of("type", "jdbc", "uri", uri, "warehouse", folder.toString());

    assertThat(trace(Warehouse.save(settings, folder.resolve("c"))))
        .contains("No suitable driver")
        .doesNotContain("hunter2", "swordfish");
    assertThat(trace(Files.writeString(folder.resolve("c"), "hunter2")))
        .contains("type=")
        .doesNotContain("hunter2");
  }

  @Test
  void norIsAPieceOfOneThatADriverCutOut() {
    Secrets secrets = Secrets.in(Map.of("uri", "jdbc:mariadb://me:hunter:two/2@127.0.0.1:1/db"));

    assertThat(secrets.describe(new IOException("bad port hunter, or two, on 127.0.0.1")))
        .isEqualTo("bad port <uri>, or <uri>, on 127.0.0.1");
  }

  private static String trace(Path catalog) {
    var text = new StringWriter();
    catchThrowable(new Ours("db.t", catalog)::open).printStackTrace(new PrintWriter(text, true));
    return text.toString();
  }
}
