package dev.inlay.iceberg;

import static org.apache.iceberg.FileFormat.PARQUET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import dev.inlay.tables.managed.Crew;
import dev.inlay.tables.managed.Errand;
import dev.inlay.tables.managed.TableConversion;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SerializationUtil;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a conversion commits, and what it leaves alone. */
class ConversionTest extends TableFixture {
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void optionsNameColumnsAsTheTableDoesToday(int version) throws IOException {
    create(SIMPLE, PartitionSpec.unpartitioned(), version);
    append(0, 100);
    stock.table().updateSchema().renameColumn("kind", "id").renameColumn("id", "my key").commit();
    stock.table().updateSchema().addColumn("added", Types.LongType.get()).commit();
    WriteOptions options =
        Ours.DUAL
            .withEncoding("id", "standard")
            .withEncoding("my key", "auto")
            .withBloomFilter("added");

    ours.convert(Ours.request(options));

    Table table = ours.open();
    for (String column : List.of("id", "my key")) {
      try (TableScan scan = table.scan().columns(column).build()) {
        scan.forEach(1, batch -> {});
        assertThat(scan.stats().sandboxPages() > 0).as(column).isEqualTo(column.equals("my key"));
      }
    }
    assertThatThrownBy(() -> ours.attempt(Ours.request(Ours.DUAL.withBloomFilter("kind"))))
        .hasMessageContaining("no column is named kind");
  }

  @Test
  void aFileKeepsItsMetricsAndSequenceNumberAndOlderSnapshotsTheirRows() throws IOException {
    create(SIMPLE, PartitionSpec.unpartitioned(), 2);
    append(0, 100);
    long first = stock.table().currentSnapshot().snapshotId();
    List<String> rows = stock.rows();
    DataFile old = stock.tasks().get(0).file();

    ours.convert();

    DataFile converted = stock.tasks().get(0).file();
    assertThat(stock.table().currentSnapshot().operation()).isEqualTo("replace");
    assertThat(converted.location()).contains("/inlay-dual-");
    assertThat(converted.dataSequenceNumber()).isEqualTo(old.dataSequenceNumber());
    assertThat(converted.lowerBounds()).isEqualTo(old.lowerBounds());
    assertThat(converted.columnSizes()).containsOnlyKeys(1, 2);
    assertThat(stock.rowsAt(first)).isEqualTo(rows).isEqualTo(stock.rows());
    assertThat(ours.scanned(null).stats().sandboxPages()).isPositive();
  }

  @Test
  void aRerunCommitsNothingUnlessTheOptionsChange() throws IOException {
    createSimple(3);
    assertThat(ours.convert(Ours.request(Ours.DUAL.withLayout(Layout.STANDARD))).upToDate)
        .isEqualTo(2);
    assertThat(ours.convert().converted).isEqualTo(2);
    assertThat(ours.convert().upToDate).isEqualTo(2);
    assertThat(ours.find().history()).hasSize(2);
    assertThat(ours.convert(Ours.request(Ours.DUAL.withEmbedAll())).converted).isEqualTo(2);
  }

  @Test
  void aConditionChoosesFilesButAllTheirDeletesApply() throws IOException {
    createSimple(2);
    stock.deleteByEquality(row -> id(row) < 10, PARQUET, "id");
    List<String> rows = stock.rows();

    assertThat(ours.convert(Ours.request(Ours.DUAL).withWhere("kind = 'a' AND id > 50")).converted)
        .isOne();

    assertThat(stock.rows()).isEqualTo(rows).hasSize(90);
  }

  @Test
  void aFileWithoutLiveRowsJustGoes() throws IOException {
    createSimple(3);
    stock.deleteByPosition(row -> id(row) % 2 == 0, PARQUET);

    ours.convert();

    assertThat(stock.tasks()).hasSize(1);
    assertThat(stock.rows()).hasSize(50);
  }

  @Test
  void aColumnWithoutMetricsGetsNone() throws IOException {
    create(SIMPLE, PartitionSpec.unpartitioned(), 2);
    stock.table().updateProperties().set("write.metadata.metrics.column.kind", "none").commit();
    append(0, 100);
    stock.table().updateSchema().renameColumn("kind", "secret").commit();
    stock.deleteByPosition(row -> id(row) == 0, PARQUET);

    ours.convert();

    assertThat(stock.tasks().get(0).file().lowerBounds()).containsOnlyKeys(1);
  }

  @Test
  void aDamagedFileLeavesTheTableAsItWas() throws IOException {
    createSimple(2);
    Path damaged = Path.of(stock.tasks().get(1).file().location());
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[40] ^= 1;
    Files.write(damaged, bytes);

    Ours.Report report = ours.attempt(Ours.request(Ours.DUAL));

    assertThat(report.succeeded).isFalse();
    assertThat(report.failures).singleElement().asString().contains(damaged.toString());
    assertThat(ours.find().history()).hasSize(1);
    assertThat(written()).isEmpty();
  }

  @Tag("heavy")
  @Test
  void aRunThatStopsKeepsItsEarlierStepsAndARerunDoesTheRest() throws IOException {
    create(SIMPLE, PartitionSpec.unpartitioned(), 2);
    append(0, 1);
    DataFile first = stock.tasks().get(0).file();
    AppendFiles more = stock.table().newAppend();
    for (int copy = 0; copy < 1004; copy++) {
      Path link = Files.createLink(root.resolve("data/" + copy), Path.of(first.location()));
      more.appendFile(
          DataFiles.builder(stock.table().spec()).copy(first).withPath(link.toString()).build());
    }
    more.commit();
    Path last = root.resolve("data/1003");
    Path aside = Files.move(last, folder.resolve("aside"));
    TableConversion request = Ours.request(Ours.DUAL.withLayout(Layout.STANDARD).withPageRows(9));

    Ours.Report stopped = ours.attempt(request);
    assertThat(stopped.failures).singleElement().asString().contains(last.toString());
    assertThat(written()).hasSize(stopped.converted).hasSize(1000);

    Files.move(aside, last);
    assertThat(ours.convert(request).converted).isEqualTo(5);
    assertThat(ours.rows()).hasSize(1005);
  }

  @Test
  void filesInOtherFormatsStayAndAreRefusedOnlyIfAScanNeedsThem() throws IOException {
    createSimple(2);
    stock.append(List.of(stock.row(1000, "c")), FileFormat.AVRO);

    assertThat(ours.convert().notes).singleElement().asString().contains("only Parquet");

    assertThat(stock.rows()).hasSize(101);
    assertThat(ours.rowsWhere("kind < 'c'")).hasSize(100);
    assertThatThrownBy(ours::rows).isInstanceOf(IOException.class).hasMessageContaining("AVRO");
  }

  @Test
  void errandsTravelAndMayRunTwice() throws IOException {
    createSimple(3);
    stock.deleteByEquality(row -> id(row) < 10, PARQUET, "id");
    stock.deleteByPosition(row -> id(row) > 90, PARQUET);
    List<String> rows = stock.rowsWithLineage();
    Crew cluster =
        (errands, converter, progress) -> {
          List<Serializable> results = new ArrayList<>();
          for (Errand errand : errands) {
            results.add(travelled(travelled(errand).run(converter, progress)));
            travelled(errand).run(converter, progress);
          }
          return results;
        };

    ours.convert(Ours.request(Ours.DUAL).withCrew(cluster));

    assertThat(stock.rowsWithLineage()).isEqualTo(rows);
    assertThat(stock.tasks())
        .map(FileScanTask::file)
        .allMatch(file -> file.location().contains("/inlay-"));
    ManifestCheck.run(stock);
  }

  private static <T> T travelled(T message) {
    return SerializationUtil.deserializeFromBytes(SerializationUtil.serializeToBytes(message));
  }

  @Test
  void aCommitOnALocalDiskReplacesNoOther() throws IOException {
    var disk = new LocalCommits.NeverReplacing(FileSystem.getLocal(new Configuration()));
    var mine =
        new org.apache.hadoop.fs.Path(Files.writeString(folder.resolve("mine"), "mine").toUri());
    Path theirs = Files.writeString(folder.resolve("v7.metadata.json"), "theirs");

    assertThat(disk.rename(mine, new org.apache.hadoop.fs.Path(theirs.toUri()))).isFalse();
    assertThat(theirs).hasContent("theirs");
  }

  @Test
  void aCatalogsOwnFileIoReadsAndWritesTheData() throws Exception {
    Map<String, String> storage =
        Map.of("warehouse", "memory://lake", "io-impl", InMemoryFileIO.class.getName());
    try (var warehouse = new Warehouse(Warehouse.Kind.JDBC, folder, storage)) {
      stock = warehouse.create("db.t", SIMPLE, BY_KIND, 2);
      ours = warehouse.ours("db.t");
      append(0, 100);
      stock.deleteByPosition(row -> id(row) == 0, PARQUET);

      assertThat(ours.convert().converted).isEqualTo(2);

      assertThat(ours.rows()).isEqualTo(stock.rows()).hasSize(99);
      assertThat(ours.scanned(null).stats().sandboxPages()).isPositive();
    }
  }

  @Test
  void aCommitThatIsWronglyReportedAsFailedKeepsItsFiles() throws Exception {
    try (var warehouse = new Warehouse(Warehouse.Kind.REST, folder)) {
      stock = warehouse.create("db.t", SIMPLE, BY_KIND, 2);
      append(0, 100);
      warehouse.rest().denyCommits();

      assertThat(warehouse.ours("db.t").convert().converted).isEqualTo(2);

      assertThat(stock.rows()).hasSize(100);
    }
  }

  @Test
  void aCopyOrAMetadataFileCannotBeCommittedTo() throws IOException {
    createSimple(2);
    Path copy = folder.resolve("copy");
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.toList()) {
        Files.copy(file, copy.resolve(root.relativize(file)));
      }
    }

    assertThatThrownBy(new Ours(copy.toString(), null)::convert)
        .hasMessageContaining("moved or copied");
    assertThatThrownBy(new Ours(root + "/metadata/v2.metadata.json", null)::convert)
        .hasMessageContaining("with its catalog");
    assertThat(written()).isEmpty();
  }
}
