package dev.inlay.spark;

import java.util.List;
import org.apache.spark.sql.streaming.Trigger;

/** Jobs on catalog tables and streams. */
final class TableJobs {
  static final List<Job> ALL =
      List.of(
          new Job("column defaults", TableJobs::defaults),
          new Job("partitioned tables", TableJobs::partitions),
          new Job("buckets", TableJobs::buckets),
          new Job("streams", TableJobs::streams));

  private TableJobs() {}

  private static void defaults(Trial trial) {
    // Spark 3.5's vectorized reader fails on a wide decimal's default, so it answers without.
    trial.set("spark.sql.parquet.enableVectorizedReader", trial.isInlay() || Trial.isSpark4());
    trial.sql(
        "CREATE TABLE t (id bigint, first string DEFAULT 'a') USING $source",
        "INSERT INTO t (id) SELECT id FROM range(0, 3, 1, 1)",
        "ALTER TABLE t ADD COLUMNS (c string DEFAULT 'web', d date DEFAULT date'2024-01-15',"
            + " at timestamp DEFAULT timestamp'2024-01-15 01:02:03', n decimal(30, 2) DEFAULT 1.5,"
            + " list array<int> DEFAULT array(1, 2), s struct<x: int> DEFAULT named_struct('x', 1),"
            + " plain int)",
        "ALTER TABLE t ALTER COLUMN c SET DEFAULT 'shop'",
        "INSERT INTO t (id) VALUES (3)",
        "INSERT INTO t (id, c) VALUES (4, NULL)");
    trial.seeFromSandbox("SELECT * FROM t");
    trial.set("spark.sql.parquet.columnarReaderBatchSize", 2);
    trial.see("SELECT id, s.x FROM t WHERE c = 'web' AND d = date'2024-01-15'");
    trial.see("SELECT id FROM t WHERE c IS NULL");
    trial.see(
        "by path",
        trial.read().schema(trial.query("TABLE t").schema()).load(trial.path("tables/t")));
    trial.set("spark.sql.parquet.aggregatePushdown", true);
    trial.see("SELECT count(c), min(c), max(c), max(plain) FROM t");
  }

  private static void partitions(Trial trial) {
    trial.sql(
        "CREATE TABLE sales (id bigint, code char(3), day date) USING $source PARTITIONED BY (day)",
        "INSERT INTO sales SELECT id, 'a', date_add(date'2024-01-14', int(nullif(id % 3, 2)))"
            + " FROM range(0, 9, 1, 1)",
        "INSERT OVERWRITE sales PARTITION (day = '2024-01-14') VALUES (20, 'b')");
    trial.seeFromSandbox("SELECT *, _metadata.row_index FROM sales WHERE code = 'a'");
    trial.seeFromSandbox("SELECT id FROM sales WHERE day = date'2024-01-15' OR day IS NULL");
    trial.see("SHOW PARTITIONS sales");
  }

  private static void buckets(Trial trial) {
    trial.write(trial.table(100, "id", "id % 9 AS n")).bucketBy(2, "id").saveAsTable("b");
    trial.set("spark.sql.autoBroadcastJoinThreshold", -1);
    String join = "SELECT x.n, y.n FROM b x JOIN b y USING (id) WHERE x.n = 1";
    trial.see(join);
    trial.note(
        "shuffled", trial.query(join).queryExecution().executedPlan().toString().contains("Exch"));
    trial.set("spark.sql.codegen.wholeStage", false);
    trial.see("SELECT *, _metadata.row_index FROM b WHERE id IN (5, 6)");
    trial.set("spark.sql.parquet.enableVectorizedReader", false);
    trial.see("SELECT * FROM b");
  }

  private static void streams(Trial trial) throws Exception {
    for (int round = 0; round < 2; round++) {
      trial.write(trial.table(5, "id + " + round + " AS id")).mode("append").save(trial.path("in"));
      var stream =
          trial
              .spark
              .readStream()
              .format(trial.source)
              .schema("id bigint")
              .load(trial.path("in"))
              .where("id > 2")
              .writeStream()
              .format(trial.source)
              .option("checkpointLocation", trial.path("checkpoint"))
              .trigger(Trigger.AvailableNow())
              .start(trial.path("out"));
      stream.awaitTermination();
    }
    // A file that the sink's log does not name.
    trial.write(trial.table(1, "-1L AS id")).mode("append").save(trial.path("out"));
    trial.seeFromSandbox("SELECT * FROM $source.`$folder/out`");
  }
}
