package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersIT extends SparkFixture {
  private void save(Dataset<Row> data, String mode) {
    data.write().format("inlay").mode(mode).save(path("table"));
  }

  @Test
  void partitionFoldersMayMixLayouts() {
    Dataset<Row> data = table(60, "id", "nullif(id % 3, 2) AS part", "concat('a/', id % 2) AS tag");
    for (String layout : List.of("dual", "compact", "standard")) {
      data.write()
          .format("inlay")
          .option("layout", layout)
          .partitionBy("part", "tag")
          .mode("append")
          .save(path("table"));
    }
    Dataset<Row> table = inlay().load(path("table"));

    Result all = run(table.distinct()).fromSandbox();
    assertThat(all.rows()).containsExactlyInAnyOrderElementsOf(rows(data));
    assertThat(all.metric("numOutputRows")).isEqualTo(180);
    assertThat(all.metric("inlayStandardPages")).isPositive();
    Result one = run(table.where("part IS NULL AND tag = 'a/1'").selectExpr("tag", "id"));
    assertThat(one.metric("numOutputRows")).isEqualTo(30);
    assertThat(one.rows()).hasSize(30).contains(List.of("a/1", "5"));

    table(2, "concat('a/', id) AS key", "id AS kind").write().parquet(path("keys"));
    Dataset<Row> keys = spark.read().parquet(path("keys")).where("kind = 1").hint("broadcast");
    Result joined = run(table.join(keys, table.col("tag").equalTo(keys.col("key"))));
    assertThat(joined.rows()).hasSize(90);
    assertThat(joined.metric("numOutputRows")).isEqualTo(90);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dual", "compact"})
  void splitsGiveEachRowOnce(String layout) throws IOException {
    table(300_000, "id", "xxhash64(id) AS noise")
        .write()
        .format("inlay")
        .option("layout", layout)
        .option("parquet.block.size", 300_000)
        .save(path("table"));
    try (InlayFile file = InlayFile.open(parquetFiles(path("table")).get(0))) {
      assertThat(file.rowGroupCount()).isGreaterThan(3);
    }
    spark.conf().set("spark.sql.files.maxPartitionBytes", 333_333);
    Dataset<Row> table = inlay().load(path("table"));

    assertThat(table.rdd().getNumPartitions()).isGreaterThan(3);
    assertThat(run(table.selectExpr("count(*)", "sum(id)")).fromSandbox().rows())
        .hasToString("[[300000, 44999850000]]");
  }

  @Test
  void saveModesBehaveAsForParquet() {
    save(table(1, "id"), "error");
    assertThatThrownBy(() -> save(table(2, "id"), "error")).hasMessageContaining("already exists");
    save(table(4, "id"), "ignore");
    save(table(8, "id"), "append");
    assertThat(inlay().load(path("table")).count()).isEqualTo(9);
    save(table(0, "id"), "overwrite");
    assertThat(rows(inlay().load(path("table")).select("id"))).isEmpty();
    assertThat(folder.resolve("table/_SUCCESS")).exists();
  }

  @Test
  void aQueryCannotOverwriteTheFolderThatItReads() {
    save(table(5, "id"), "error");
    inlay().load(path("table")).createOrReplaceTempView("own");

    assertThatThrownBy(() -> spark.sql("INSERT OVERWRITE own SELECT * FROM own"))
        .hasMessageContaining("the same query reads it");
    assertThatThrownBy(() -> save(spark.sql("SELECT (SELECT max(id) FROM own) AS id"), "overwrite"))
        .hasMessageContaining("the same query reads it");
    save(spark.table("own"), "append");
    assertThat(inlay().load(path("table")).count()).isEqualTo(10);
  }

  @Test
  void aFailedJobAddsNoFile() {
    save(table(5, "id"), "error");
    Dataset<Row> failing =
        spark.range(0, 100, 1, 2).selectExpr("if(id = 99, raise_error('broken'), id) AS id");

    assertThatThrownBy(() -> save(failing, "append")).hasMessageContaining("broken");
    assertThat(inlay().load(path("table")).count()).isEqualTo(5);
  }

  @Test
  void catalogTablesReadAndWrite() {
    spark.sql(
        "CREATE TABLE sales (id bigint, year int) USING inlay OPTIONS (layout 'compact')"
            + " PARTITIONED BY (year) LOCATION '%s'".formatted(folder.resolve("sales").toUri()));
    spark.sql("INSERT INTO sales VALUES (1, 2020), (2, 2021), (3, 2021)");

    assertThat(rows(spark.sql("SELECT *, _metadata.file_size > 0 FROM sales WHERE id > 2")))
        .hasToString("[[3, 2021, true]]");
    assertThatThrownBy(() -> rows(inlay().option("decoders", "none").load(path("sales"))))
        .hasStackTraceContaining("DecoderException");
    spark.sql("DROP TABLE sales");
  }

  @Test
  void badOptionsAndEncryptionAreRefusedBeforeAnyFileIsWritten() {
    assertThatThrownBy(() -> write(table(1, "id"), "tiny"))
        .hasMessageContaining("expected dual, compact or standard");
    assertThatThrownBy(
            () ->
                table(1, "id")
                    .write()
                    .format("inlay")
                    .option("parquet.crypto.factory.class", "com.example.Keys")
                    .save(path("secret")))
        .hasMessageContaining("does not encrypt");
    assertThat(parquetFiles(path(""))).isEmpty();
  }
}
