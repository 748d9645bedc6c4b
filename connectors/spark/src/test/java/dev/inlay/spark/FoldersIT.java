package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersIT extends SparkFixture {
  private static void overwrite(Dataset<Row> data, String folder) {
    data.write().format("inlay").mode("overwrite").save(folder);
  }

  @Test
  void partitionFoldersMayMixLayouts() {
    Dataset<Row> data = table(60, "id", "nullif(id % 3, 2) AS part", "concat('a/', id % 2) AS tag");
    for (String layout : List.of("dual", "compact", "standard")) {
      data.write()
          .format("inlay")
          .option("layout", layout)
          .option("overhead", "all")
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

  @Test
  void aSidecarStandsForItsOriginal() throws IOException {
    Path fixtures = Path.of(System.getProperty("inlay.root"), "fixtures/wrapped");
    for (String site : List.of("site=a b", "site=c")) {
      Path place = Files.createDirectories(Path.of(path("survey"), site));
      Files.copy(fixtures.resolve("points.las"), place.resolve("50%.las"));
      Files.copy(fixtures.resolve("points.las.parquet"), place.resolve("50%.las.parquet"));
    }
    var points = spark.read().parquet(fixtures + "/points.expected.parquet").select("x", "z");
    Dataset<Row> survey = inlay().option("mergeSchema", true).load(path("survey"));

    assertThat(run(survey.select("x", "z")).fromSandbox().rows())
        .containsExactlyInAnyOrderElementsOf(rows(points.union(points)));
    assertThatThrownBy(() -> rows(inlay().schema(points.schema()).load(path("survey/*/*.las"))))
        .hasStackTraceContaining("not a Parquet file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dual", "compact"})
  void splitsGiveEachRowOnce(String layout) throws IOException {
    table(300_000, "id", "xxhash64(id) AS noise")
        .write()
        .format("inlay")
        .option("layout", layout)
        .option("overhead", "all")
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

  /** Spark's Parquet source deletes the files in each of these. */
  @Test
  void noQueryOverwritesFilesThatItHasYetToRead() {
    table(6, "id", "id % 2 AS p")
        .write()
        .format("inlay")
        .partitionBy("p")
        .save(path("outer/table"));
    List<Path> files = parquetFiles(path("outer"));
    String table = path("outer/table");
    Dataset<Row> own = inlay().load(table);
    own.createOrReplaceGlobalTempView("own");
    SparkSession other = spark.newSession();
    List<ThrowingCallable> overwrites =
        List.of(
            () -> overwrite(own, table),
            () -> overwrite(own, path("outer")),
            () -> overwrite(own.where("p = 1"), table + "/p=1"),
            () -> overwrite(inlay().load(table + "/p=*"), table),
            () -> overwrite(inlay().load(files.get(0).toString()), table),
            () -> overwrite(spark.read().parquet(table), table),
            () -> own.write().mode("overwrite").parquet(table),
            () -> other.table("global_temp.own").write().mode("overwrite").parquet(table),
            () -> overwrite(spark.sql("SELECT (SELECT max(id) FROM global_temp.own) AS id"), table),
            () ->
                spark.sql(
                    "INSERT OVERWRITE global_temp.own SELECT id, 1 FROM range(9)"
                        + " WHERE id IN (SELECT id FROM global_temp.own)"),
            () ->
                spark.sql(
                    "INSERT OVERWRITE DIRECTORY '%s' USING inlay TABLE global_temp.own"
                        .formatted(table)),
            () ->
                own.write()
                    .format("inlay")
                    .mode("overwrite")
                    .option("path", table)
                    .saveAsTable("t"),
            () -> overwrite(own.cache(), table));

    for (ThrowingCallable overwrite : overwrites) {
      assertThatThrownBy(overwrite).hasMessageContaining("UNSUPPORTED_OVERWRITE.PATH");
      assertThat(parquetFiles(path("outer"))).isEqualTo(files);
    }
    spark.catalog().dropGlobalTempView("own");
  }

  @Test
  void aTablesOptionsReachItsWrites() {
    spark.sql(
        "CREATE TABLE sales USING inlay OPTIONS (layout 'compact') LOCATION '%s' AS SELECT * FROM range(9)"
            .formatted(path("sales")));

    assertThat(parquetFiles(path("sales"))).allMatch(file -> file.toString().contains(".zstd."));
    assertThatThrownBy(() -> rows(inlay().option("decoders", "none").load(path("sales"))))
        .hasStackTraceContaining("DecoderException");
    spark.sql("DROP TABLE sales");
  }

  @Test
  void theOverheadDecidesHowMuchOfADualFileIsEmbedded() {
    Dataset<Row> data = table(200_000, "id", "xxhash64(id) AS noise");
    data.write().format("inlay").save(path("default"));
    data.write().format("inlay").option("overhead", 0).save(path("none"));
    String all = write(data, "dual");

    long lean = run(inlay().load(path("default"))).fromSandbox().metric("inlaySandboxPages");
    assertThat(run(inlay().load(all)).metric("inlaySandboxPages")).isGreaterThan(lean);
    assertThat(run(inlay().load(path("none"))).metric("inlaySandboxPages")).isZero();
  }

  @Test
  void optimizingForSizeWritesLongPages() {
    Dataset<Row> data = table(100_000, "xxhash64(id) AS noise").coalesce(1);
    data.write()
        .format("inlay")
        .option("layout", "compact")
        .option("optimize", "size")
        .save(path("small"));

    assertThat(run(inlay().load(path("small"))).fromSandbox().metric("inlaySandboxPages"))
        .isEqualTo(1);
  }

  @Test
  void aWriteThatCannotStartDeletesNothing() {
    String table = write(table(1, "id"), "dual");
    List<Path> files = parquetFiles(table);
    Supplier<DataFrameWriter<Row>> write =
        () -> table(2, "id").write().format("inlay").mode("overwrite");
    spark.conf().set("spark.sql.timeType.enabled", true);

    assertThatThrownBy(() -> write.get().option("layout", "tiny").save(table))
        .hasMessageContaining("expected dual, compact or standard");
    assertThatThrownBy(() -> write.get().option("overhead", "much").save(table))
        .hasMessageContaining("expected a whole percentage");
    assertThatThrownBy(
            () ->
                write.get().option("parquet.crypto.factory.class", "com.example.Keys").save(table))
        .hasMessageContaining("does not encrypt");
    String unfit = Trial.isSpark4() ? "array(time'12:00')" : "array(NULL)";
    assertThatThrownBy(() -> overwrite(table(1, unfit + " AS noon"), table))
        .hasMessageContaining("noon")
        .hasMessageContaining("Inlay");
    assertThat(parquetFiles(table)).isEqualTo(files);
  }
}
