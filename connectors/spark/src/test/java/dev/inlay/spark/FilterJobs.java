package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.spark.SparkFixture.Result;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Jobs whose filters, join keys and aggregates reach the scan. */
final class FilterJobs {
  static final List<Job> ALL =
      List.of(
          new Job("literals of every type", FilterJobs::literals),
          new Job("join keys of every type", FilterJobs::joinKeys),
          new Job("joins that must keep rows without a partner", FilterJobs::joinShapes),
          new Job("aggregates", FilterJobs::aggregates));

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
          "bytes IN (X'FF', X'00', X'0100')",
          "day = date'2024-01-15'",
          "day IN (date'2024-03-31', date'2024-01-01') OR day > date'2024-10-20'",
          "moment = timestamp'2024-03-31 01:00:00Z' OR moment < timestamp'2024-03-30"
              + " 03:00:00.0005Z'",
          "wall BETWEEN timestamp_ntz'2024-03-31 02:00:00' AND timestamp_ntz'2024-03-31 03:00:00'",
          "months = INTERVAL '1-2' YEAR TO MONTH OR span <= INTERVAL '0 00:00:02' DAY TO SECOND",
          "a.b = 7 OR `a.b` = -9 OR `odd name, too` IN (100, 101)");

  /** Filters with a part that only Spark can apply. */
  private static final List<String> INEXACT =
      List.of(
          "NOT (n > 0 AND text LIKE '%1')",
          "n = 3 OR text LIKE '%11'",
          "loose = 'Z1'",
          "day > date'1500-01-01' AND day < (SELECT date'2024-01-09' FROM range(1))");

  private FilterJobs() {}

  private static Dataset<Row> facts(Trial trial) {
    trial.set("spark.sql.datetime.java8API.enabled", false);
    trial.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS");
    trial.set("parquet.page.row.count.limit", 32);
    return trial.save(
        "facts",
        trial.table(
            300,
            "id",
            "nullif(int(id % 41) - 20, 9) AS n",
            "tinyint(id % 7) AS tiny",
            "element_at(array(0D, -0D, double('NaN'), -double('NaN'), double('inf'), -1D, NULL),"
                + " int(id % 7) + 1) AS f",
            "cast(id / 4 - 9 AS decimal(9, 2)) AS price",
            "cast(id - 50 AS decimal(30, 1)) AS big",
            "concat(element_at(array('z', 'é', 'A', NULL), int(id % 4) + 1), id) AS text",
            (Trial.isSpark4() ? "collate(concat('z', id), 'UTF8_LCASE')" : "concat('Z', id)")
                + " AS loose",
            "unhex(hex(id)) AS bytes",
            "cast(unhex(hex(id)) AS string) AS junk",
            "id % 5 = 0 AS flag",
            "date_add(date'2024-01-01', int(id)) AS day",
            "timestamp_seconds(1711756800 + id * 3600) AS moment",
            "timestamp_ntz'2024-03-30 00:00:00' + make_dt_interval(0, int(id)) AS wall",
            "make_ym_interval(0, int(id)) AS months",
            "make_dt_interval(0, 0, 0, id) AS span",
            "if(id % 2 = 0, NULL, named_struct('b', id)) AS a",
            "-id AS `a.b`",
            "id AS `odd name, too`"));
  }

  private static String union(Stream<String> queries) {
    return queries.collect(Collectors.joining(" UNION ALL "));
  }

  private static String selections(List<String> filters) {
    return union(
        IntStream.range(0, filters.size())
            .mapToObj(i -> "SELECT %d AS k, id FROM facts WHERE %s".formatted(i, filters.get(i))));
  }

  private static void literals(Trial trial) {
    facts(trial);
    // Spark's own pushdown loses rows at NaN and invalid UTF-8, so it answers without.
    trial.set("spark.sql.parquet.filterPushdown", trial.isInlay());
    Result exact = trial.see(selections(EXACT));
    assertThat(exact.rows().stream().map(row -> ((List<?>) row).get(0)).distinct())
        .hasSameSizeAs(EXACT);
    if (trial.isInlay()) {
      assertThat(exact.fromSandbox().metric("numOutputRows")).isEqualTo(exact.rows().size());
    }
    trial.seeFromSandbox(selections(INEXACT));
    trial.seeFromSandbox(
        selections(List.of("junk = cast(X'FF' AS string)", "f IN (0.0D, double('NaN'))")));
  }

  private static void joinKeys(Trial trial) {
    facts(trial).where("id < 200").write().parquet(trial.path("keys"));
    String join =
        "SELECT /*+ BROADCAST(k) */ '%1$s' AS key, f.id FROM facts f"
            + " JOIN parquet.`$folder/keys` k USING (%1$s) WHERE k.id IN (14, 29, 50, 199)";
    Result joined =
        trial.see(
            union(
                Stream.of("n", "big", "text", "junk", "day", "moment", "wall")
                    .map(join::formatted)));
    if (trial.isInlay()) {
      assertThat(joined.fromSandbox().metric("numOutputRows")).isEqualTo(joined.rows().size());
    }
  }

  private static void joinShapes(Trial trial) {
    trial.save("facts", trial.table(40, "nullif(id, 3) AS id", "id % 2 AS part"), "part");
    trial.save("keys", trial.table(9, "nullif(id, 5) AS key", "id % 2 AS kind"));
    trial.sql("CREATE TEMP VIEW k AS SELECT * FROM keys WHERE kind = 1");
    String select = "SELECT /*+ BROADCAST(k) */ '%1$s' AS shape, id FROM %1$s";
    String joins =
        union(
            Stream.of(
                    "facts LEFT JOIN k ON id = key",
                    "facts LEFT ANTI JOIN k ON id = key",
                    "k LEFT JOIN facts ON id = key",
                    "facts JOIN k ON id <=> key",
                    "facts LEFT SEMI JOIN k ON id = key AND part = kind",
                    "(SELECT id FROM facts ORDER BY id DESC LIMIT 35) JOIN k ON id = key",
                    "(SELECT id FROM facts UNION ALL SELECT key + 1 FROM keys) JOIN k ON id = key",
                    "(SELECT id, rank() OVER (PARTITION BY part ORDER BY id) AS r FROM facts)"
                        + " JOIN k ON id = key AND r = 4",
                    "facts WHERE id IN (SELECT key FROM k)")
                .map(select::formatted));
    trial.seeFromSandbox(joins);
    trial.set("spark.sql.adaptive.enabled", false);
    trial.seeFromSandbox(select.formatted("facts JOIN k ON id = key AND part = kind"));
  }

  private static void aggregates(Trial trial) {
    trial.set("spark.sql.parquet.aggregatePushdown", true);
    facts(trial);
    trial.save("parts", trial.table(90, "nullif(id, 0) AS id", "id % 3 AS part"), "part");
    trial.save("nothing", trial.table(0, "id"));
    trial
        .read()
        .schema("id bigint, absent int")
        .load(trial.path("parts"))
        .createOrReplaceTempView("wider");
    String extremes =
        Stream.of("n", "f", "big", "text", "bytes", "flag", "day", "moment", "wall", "span")
            .map("min(%1$s), max(%1$s), count(%1$s)"::formatted)
            .collect(Collectors.joining(", "));
    trial.see("SELECT count(*), " + extremes + " FROM facts");
    trial.see("SELECT count(*), min(id), count(id) FROM nothing");
    trial.see("SELECT max(absent), count(absent), max(id), max(part) FROM wider");
    trial.see("SELECT count(*), (SELECT max(id) FROM parts) FROM parts WHERE id > 50");
    trial.see("SELECT count(DISTINCT part), count(part), min(id) FROM parts");
    trial.see("SELECT (SELECT min(id) FROM parts), (SELECT max(id) FROM parts WHERE part = 1)");
    trial.see("SELECT count(*) FROM $source.`$folder/parts` WHERE _metadata.row_index < 7");
    trial.see("SELECT id % 2, count(*) FROM parts GROUP BY 1");
    trial.set("spark.sql.files.maxPartitionBytes", 1000);
    String grouped =
        "SELECT part, count(*), count(id), min(id), max(id) + 1 FROM parts WHERE part < 2 GROUP BY"
            + " 1";
    Result result = trial.see(grouped);
    if (trial.isInlay()) {
      assertThat(result.metric("numOutputRows")).isEqualTo(2);
      assertThat(result.metric("inlaySandboxPages") + result.metric("inlayStandardPages")).isZero();
      assertThat(trial.query(grouped).queryExecution().executedPlan().toString())
          .contains("PushedAggregation: [COUNT(*), COUNT(id), MIN(id), MAX(id)]");
    }
  }
}
