package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Results;
import dev.inlay.benchmarks.harness.Settings;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.SparkSession;

/**
 * Queries lineitem in Spark on one core, through Inlay and through the vectorized Parquet reader.
 */
public final class SparkQueries {
  /** Starts each line of results: the mark, the query, and the two CPU times, between tabs. */
  static final String MARK = "result";

  static final String FULL_SCAN = "full scan";

  private static final List<String> SOURCES = List.of("inlay", "parquet");

  /** Spark's planner and its generated code take longer to warm up than a bare scan. */
  private static final int WARM_UP_FACTOR = 3;

  private SparkQueries() {}

  /** Takes the compact file, the Zstandard file, and the settings. */
  public static void main(String[] arguments) throws Exception {
    var settings =
        new Settings(
            arguments[5].isEmpty() ? Set.of() : Set.of(arguments[5].split(",")),
            Integer.parseInt(arguments[2]),
            Double.parseDouble(arguments[3]) * WARM_UP_FACTOR,
            Double.parseDouble(arguments[4]));
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.shuffle.partitions", "1")
            .config("spark.hadoop.inlay.strict", "true")
            .getOrCreate()) {
      spark.read().format("inlay").load(arguments[0]).createTempView("inlay");
      spark.read().format("parquet").load(arguments[1]).createTempView("parquet");

      var scan = new Contest(FULL_SCAN, settings);
      var q6 = new Contest("Q6", settings);
      var q1 = new Contest("Q1", settings);
      for (String source : SOURCES) {
        scan.add(
            source,
            () -> spark.sql("SELECT count(*), sum(hash(*)) FROM " + source).collectAsList(),
            () -> spark.table(source).write().format("noop").mode("overwrite").save());
        q6.add(source, () -> spark.sql(Queries.q6(source)).collectAsList());
        q1.add(source, () -> spark.sql(Queries.q1(source)).collectAsList());
      }
      for (Contest contest : List.of(scan, q6, q1)) {
        Results results = contest.run();
        System.out.println(
            MARK
                + "\t"
                + results.title()
                + "\t"
                + results.cpu("inlay")
                + "\t"
                + results.cpu("parquet"));
      }
    }
  }
}
