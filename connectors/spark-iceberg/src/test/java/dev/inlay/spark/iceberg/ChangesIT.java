package dev.inlay.spark.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.UUID;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Deletes of every kind, updates, merges and compaction, beside Iceberg's own reader and writer.
 */
@Tag("heavy")
class ChangesIT {
  @ParameterizedTest(name = "version {0}, {1}")
  @CsvSource({"2, merge-on-read", "3, merge-on-read", "3, copy-on-write"})
  void changedRowsAreIcebergs(int version, String mode, @TempDir Path folder) throws Exception {
    var twins = new Twins(folder);
    twins.sql(
        """
        CREATE TABLE t TBLPROPERTIES (
          'format-version' = %d, 'write.delete.mode' = '%s', 'write.update.mode' = '%2$s',
          'write.merge.mode' = '%2$s', 'write.parquet.row-group-size-bytes' = 8000,
          'read.parquet.vectorization.batch-size' = 170)
        AS SELECT id, int(id %% 10) AS digit, string(id) AS text, array(id) AS items
        FROM range(0, 2000, 1, 1)
        """
            .formatted(version, mode),
        "DELETE FROM t WHERE digit = 3 AND id > 700",
        "UPDATE t SET text = 'changed' WHERE digit = 4 AND id < 900");
    twins.both(spark -> deleteWhereEqual(Twins.table(spark, "t"), "text", "1555", "16", "17"));
    twins.sql(
        """
        MERGE INTO t USING (SELECT id * 7 AS id FROM range(200, 300, 1, 1)) s ON t.id = s.id
        WHEN MATCHED AND digit = 1 THEN DELETE
        WHEN MATCHED THEN UPDATE SET items = array(-1L, s.id)
        WHEN NOT MATCHED THEN INSERT (id, digit, text, items) VALUES (s.id, null, '16', null)
        """);
    // The order of a commit's files decides the ids of new rows, and has a random part.
    String lineage =
        version == 3 ? ", if(digit IS NULL, -1, _row_id), _last_updated_sequence_number" : "";

    twins.agreeFromSandbox("SELECT *%s FROM t".formatted(lineage));
    twins.agreeFromSandbox("SELECT id%s FROM t WHERE digit IN (3, 5, 6)".formatted(lineage));
    twins.agreeFromSandbox("SELECT id, _pos, _deleted FROM t WHERE digit > 2 AND id > 1000");
    twins.agreeFromSandbox("SELECT items, _pos, _deleted FROM t WHERE digit > 2 AND id > 1000");
    if (version == 3) {
      twins.agreeFromSandbox(
          "SELECT id FROM t WHERE _row_id BETWEEN 5 AND 1500 AND _last_updated_sequence_number = 1");
    } else {
      assertThat(twins.agree("SELECT pos FROM lake.t.position_deletes").standardPages())
          .isPositive();
    }

    twins.sql(
        "CALL system.rewrite_data_files(table => 't', where => 'id > 1000', options => map('rewrite-all', 'true'))");
    twins.agreeFromSandbox("SELECT *%s FROM t".formatted(lineage));
    twins.icebergReadsOurFiles("SELECT *%s FROM t".formatted(lineage));
  }

  @Test
  void streamsChangelogsAndOldSnapshotsAreIcebergs(@TempDir Path folder) throws Exception {
    var twins = new Twins(folder);
    twins.sql(
        "CREATE TABLE t AS SELECT id, array(id) AS items FROM range(0, 50, 1, 1)",
        "CREATE TABLE copy (id bigint, items array<bigint>)",
        "ALTER TABLE t CREATE TAG first");
    twins.inlay.conf().set("inlay.decoders", "none");
    Lake.Counts start = Lake.counts();
    twins.both(
        spark ->
            spark
                .readStream()
                .table("lake.t")
                .where("id > 4")
                .writeStream()
                .option("checkpointLocation", Twins.table(spark, "copy").location() + "/checkpoint")
                .trigger(Trigger.AvailableNow())
                .toTable("lake.copy")
                .awaitTermination());
    assertThat(Lake.counts().minus(start).fallbacks()).isPositive();
    twins.inlay.conf().unset("inlay.decoders");
    twins.sql("UPDATE t SET items = null WHERE id = 7");

    twins.agreeFromSandbox("SELECT * FROM copy");
    twins.agreeFromSandbox("SELECT * FROM t VERSION AS OF 'first'");
    twins.agreeFromSandbox(
        "SELECT id, items, _change_type, _change_ordinal FROM lake.t.changes WHERE id < 9");
  }

  /** Spark writes no equality deletes itself. */
  private static void deleteWhereEqual(Table table, String column, Object... values)
      throws Exception {
    Schema key = table.schema().select(column);
    var file =
        table.io().newOutputFile(table.location() + "/data/" + UUID.randomUUID() + ".parquet");
    EqualityDeleteWriter<Record> writer =
        FormatModelRegistry.equalityDeleteWriteBuilder(
                FileFormat.PARQUET, Record.class, EncryptedFiles.plainAsEncryptedOutput(file))
            .schema(key)
            .spec(table.spec())
            .equalityFieldIds(key.findField(column).fieldId())
            .build();
    try (writer) {
      for (Object value : values) {
        writer.write(GenericRecord.create(key).copy(column, value));
      }
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }
}
