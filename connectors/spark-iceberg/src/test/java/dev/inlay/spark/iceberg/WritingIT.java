package dev.inlay.spark.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.iceberg.shaded.org.apache.parquet.io.LocalInputFile;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that the plugin writes, and what the table records of them. */
@Tag("heavy")
class WritingIT {
  @TempDir Path folder;
  private Twins twins;

  @BeforeEach
  void start() {
    twins = new Twins(folder);
  }

  @Test
  void metricsAreIcebergsAndOffsetsAreTheFiles() throws Exception {
    twins.sql(
        """
        CREATE TABLE t PARTITIONED BY (bucket(2, id)) TBLPROPERTIES (
          'write.parquet.row-group-size-bytes' = 20000, 'write.parquet.compression-codec' = 'gzip',
          'write.parquet.bloom-filter-enabled.column.id' = true,
          'write.parquet.bloom-filter-max-bytes' = 1024,
          'write.metadata.metrics.column.text' = 'truncate(3)')
        AS SELECT id, if(id % 9 = 0, double('NaN'), -0.0d * id) AS ratio, nullif(md5(string(id)), md5('5')) AS text,
          named_struct('a', float(id)) AS part, array(id) AS items FROM range(0, 3000, 1, 1)
        """);

    twins.agree(
        "SELECT partition, record_count, readable_metrics, size(split_offsets) FROM lake.t.files");
    twins.agreeFromSandbox("SELECT * FROM t");
    String files = "SELECT file_path, file_size_in_bytes, split_offsets FROM lake.t.files";
    for (Row file : twins.inlay.sql(files).collectAsList()) {
      Path path = Path.of(file.getString(0));
      assertThat(path).hasSize(file.getLong(1));
      try (var footer = ParquetFileReader.open(new LocalInputFile(path))) {
        List<BlockMetaData> groups = footer.getRowGroups();
        assertThat(file.<Long>getList(2))
            .hasSizeGreaterThan(1)
            .isEqualTo(groups.stream().map(BlockMetaData::getStartingPos).toList());
        assertThat(groups.get(0).getColumns().get(0).getCodec().name()).isEqualTo("GZIP");
        assertThat(groups.get(0).getColumns().get(0).getBloomFilterOffset()).isPositive();
        assertThat(footer.getFileMetaData().getKeyValueMetaData()).containsKey("iceberg.schema");
      }
    }
    assertNoDraftIsLeft();
  }

  private static void assertNoDraftIsLeft() throws Exception {
    for (File scratch : SparkEnv.get().blockManager().diskBlockManager().localDirs()) {
      try (var files = Files.walk(scratch.toPath())) {
        assertThat(files.toList()).noneMatch(file -> file.toString().contains("temp_local"));
      }
    }
  }

  @Test
  void thePropertyChoosesTheLayoutAndCompactionAppliesIt() throws Exception {
    String compact =
        "CALL system.rewrite_data_files(table => 't', options => map('rewrite-all', 'true'))";
    twins.sql(
        "CREATE TABLE t (id bigint)",
        "ALTER TABLE t UNSET TBLPROPERTIES ('inlay.layout')",
        "INSERT INTO t SELECT id FROM range(0, 100, 1, 1)");
    assertThat(twins.agree("SELECT * FROM t").sandboxPages()).isZero();

    twins.sql("ALTER TABLE t SET TBLPROPERTIES ('inlay.layout' = 'dual')", compact);
    twins.agreeFromSandbox("SELECT * FROM t");

    for (String refused : List.of("compact", "duel")) {
      twins.inlay.sql("ALTER TABLE t SET TBLPROPERTIES ('inlay.layout' = '%s')".formatted(refused));
      assertThatThrownBy(() -> twins.inlay.sql("INSERT OVERWRITE t VALUES (1)"))
          .hasStackTraceContaining("inlay.layout is \"" + refused);
    }

    twins.sql("ALTER TABLE t SET TBLPROPERTIES ('inlay.layout' = 'standard')", compact);
    assertThat(twins.agree("SELECT * FROM t").sandboxPages()).isZero();
  }

  @Test
  void filesRollOverNearTheTargetSize() throws Exception {
    twins.sql(
        """
        CREATE TABLE t TBLPROPERTIES ('inlay.overhead' = 30,
          'write.target-file-size-bytes' = 600000, 'write.parquet.row-group-size-bytes' = 100000)
        AS SELECT id, sha2(string(id), 256) AS text FROM range(0, 40000, 1, 1)
        """);

    twins.agree("SELECT count(*), sum(hash(*)) FROM t");
    assertThat(twins.inlay.sql("SELECT file_size_in_bytes FROM lake.t.files").collectAsList())
        .hasSizeGreaterThan(2)
        .allMatch(file -> file.getLong(0) < 700_000);
  }

  @Test
  void aFailedWriteLeavesNothing() throws Exception {
    twins.sql("CREATE TABLE t (id bigint)");

    assertThatThrownBy(
            () ->
                twins.inlay.sql(
                    "INSERT INTO t SELECT if(id < 500, id, raise_error('stop')) FROM range(0, 999, 1, 1)"))
        .hasStackTraceContaining("stop");
    twins.inlay.sql("ALTER TABLE t SET TBLPROPERTIES ('inlay.encoding#id' = 'unheard-of')");
    assertThatThrownBy(() -> twins.inlay.sql("INSERT INTO t VALUES (1)"))
        .hasStackTraceContaining("unheard-of");

    twins.agree("SELECT count(*) FROM t");
    try (var files = Files.walk(folder)) {
      assertThat(files.toList()).noneMatch(file -> file.toString().endsWith(".parquet"));
    }
    assertNoDraftIsLeft();
  }
}
