package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class PushdownIT extends SparkFixture {
  /** Filters that the scan applies exactly, so that it hands Spark no other rows. */
  private static final List<String> EXACT =
      List.of(
          "n IS NULL OR n BETWEEN -3 AND 5",
          "NOT (n <=> 4) AND NOT n IN (1, 2)",
          "NOT (n < 7 OR tiny >= 3)",
          "f = 0.0D",
          "f > 1e300D",
          "f < double('NaN') AND f >= -0.0D",
          "NOT f <= -0.0D",
          "price <= -1.25 AND big > -30.5",
          "text LIKE 'é%' OR text < 'z1'",
          "text NOT LIKE 'z%' AND flag",
          "day >= date'2000-03-01' AND moment < timestamp'1970-01-01 00:00:00.120Z'",
          "a.b = 7 OR `a.b` = -9 OR `odd name, too` IN (100, 101)");

  /** Filters with a part that only Spark can apply. */
  private static final List<String> INEXACT =
      List.of(
          "NOT (n > 0 AND text LIKE '%1')",
          "n = 3 OR text LIKE '%11'",
          "f IN (0.0D, double('NaN'))",
          "moment > timestamp'1970-01-01 00:00:00.120500Z'",
          "loose = 'Z1'",
          "junk = cast(X'FF' AS string)");

  @Test
  void filtersKeepTheRowsThatSparkKeeps() {
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS");
    Dataset<Row> data =
        table(
            300,
            "id",
            "nullif(int(id % 41) - 20, 9) AS n",
            "tinyint(id % 7) AS tiny",
            "element_at(array(0D, -0D, double('NaN'), -double('NaN'), double('inf'), -1D, NULL),"
                + " int(id % 7) + 1) AS f",
            "cast(id / 4 - 9 AS decimal(9, 2)) AS price",
            "cast(id - 50 AS decimal(30, 1)) AS big",
            "concat(element_at(array('z', 'é', 'A', NULL), int(id % 4) + 1), id) AS text",
            "collate(concat('z', id), 'UTF8_LCASE') AS loose",
            "cast(unhex(hex(id)) AS string) AS junk",
            "id % 5 = 0 AS flag",
            "date_add(date'2000-01-01', int(id)) AS day",
            "timestamp_millis(id) AS moment",
            "if(id % 2 = 0, NULL, named_struct('b', id)) AS a",
            "-id AS `a.b`",
            "id AS `odd name, too`");
    data.write()
        .format("inlay")
        .option("layout", "compact")
        .option("parquet.page.row.count.limit", 32)
        .save(path("data"));
    Dataset<Row> file = inlay().load(path("data"));

    for (List<String> filters : List.of(EXACT, INEXACT)) {
      List<Row> verdicts = data.selectExpr(filters.toArray(String[]::new)).collectAsList();
      for (int index = 0; index < filters.size(); index++) {
        int column = index;
        List<List<String>> expected =
            IntStream.range(0, verdicts.size())
                .filter(id -> Boolean.TRUE.equals(verdicts.get(id).get(column)))
                .mapToObj(id -> List.of(Integer.toString(id)))
                .toList();
        String filter = filters.get(index);
        Result result = run(file.where(filter).select("id")).fromSandbox();
        assertThat(result.rows()).as(filter).isNotEmpty().isEqualTo(expected);
        if (EXACT.contains(filter)) {
          assertThat(result.metric("numOutputRows")).as(filter).isEqualTo(expected.size());
        }
      }
    }
  }

  private Dataset<Row> facts() {
    table(200_000, "id", "named_struct('small', id % 2, 'large', xxhash64(id)) AS s")
        .write()
        .format("inlay")
        .option("layout", "compact")
        .save(path("facts"));
    return inlay().load(path("facts"));
  }

  @Test
  void unusedFieldsAndPagesAreNotRead() {
    Dataset<Row> facts = facts();
    long all = run(facts.selectExpr("max(s.large)")).fromSandbox().metric("inlayBytesRead");

    Result pruned = run(facts.selectExpr("sum(s.small)")).fromSandbox();
    assertThat(pruned.rows()).hasToString("[[100000]]");
    assertThat(pruned.metric("inlayBytesRead")).isLessThan(all / 4);
    Result filtered = run(facts.where("id = 123456")).fromSandbox();
    assertThat(filtered.rows()).hasSize(1);
    assertThat(filtered.metric("inlayBytesRead")).isLessThan(all / 2);
    assertThat(facts.count()).isEqualTo(200_000);
  }

  @Test
  void theKeysOfAJoinCutTheBytesRead() {
    facts().createOrReplaceTempView("facts");
    table(100, "id * 1999 AS key", "concat('k', id) AS name").write().parquet(path("keys"));
    spark.read().parquet(path("keys")).createOrReplaceTempView("keys");
    String join = "SELECT /*+ BROADCAST(keys) */ s FROM facts JOIN keys ON id = key WHERE name = ";

    Result narrowed = run(spark.sql(join + "'k50'")).fromSandbox();
    assertThat(rows(spark.sql(join + "'nobody'"))).isEmpty();
    spark.conf().set("spark.sql.optimizer.dynamicPartitionPruning.enabled", false);
    Result whole = run(spark.sql(join + "'k50'")).fromSandbox();

    assertThat(narrowed.rows()).hasSize(1).isEqualTo(whole.rows());
    assertThat(narrowed.metric("inlayBytesRead")).isLessThan(whole.metric("inlayBytesRead") / 2);
  }

  @Test
  void aJoinsKeysNarrowOnlyItsOwnScan() {
    facts().createOrReplaceTempView("facts");
    table(10, "id AS key", "id % 5 AS kind").write().parquet(path("keys"));
    spark.read().parquet(path("keys")).createOrReplaceTempView("keys");
    String joined =
        "SELECT /*+ BROADCAST(keys) */ id FROM facts JOIN keys ON id = key WHERE kind = ";

    assertThat(
            rows(
                spark.sql(
                    "SELECT count(*), sum(id) FROM (%s1 UNION ALL %s2 UNION ALL SELECT id FROM facts)"
                        .formatted(joined, joined))))
        .hasToString("[[200004, 19999900016]]");
  }
}
