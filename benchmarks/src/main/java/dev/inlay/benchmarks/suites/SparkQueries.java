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
  /**
   * Starts each line of results: the mark, query, contender, CPU and elapsed seconds, between tabs.
   */
  static final String MARK = "result";

  static final String FULL_SCAN = "full scan";

  static final String Q6 = "Q6";

  /** The contender that is Spark's own reader. Every other one is Inlay's source. */
  static final String STOCK = "spark-parquet";

  private static final int FIRST_CONTENDER = 3;

  /** Spark's planner and its generated code take longer to warm up than a bare scan. */
  private static final int WARM_UP_FACTOR = 2;

  private SparkQueries() {}

  /** Takes the rounds, the warm-up and the sample's length, then each contender and its file. */
  public static void main(String[] arguments) throws Exception {
    var settings =
        new Settings(
            Set.of(),
            Integer.parseInt(arguments[0]),
            Double.parseDouble(arguments[1]) * WARM_UP_FACTOR,
            Double.parseDouble(arguments[2]));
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
      var scan = new Contest(FULL_SCAN, settings);
      var q6 = new Contest(Q6, settings);
      var q1 = new Contest("Q1", settings).once();
      for (int index = FIRST_CONTENDER; index < arguments.length; index += 2) {
        String name = arguments[index];
        String view = name.replace('-', '_');
        String format = name.equals(STOCK) ? "parquet" : "inlay";
        spark.read().format(format).load(arguments[index + 1]).createTempView(view);
        scan.add(
            name,
            () -> spark.sql("SELECT count(*), sum(hash(*)) FROM " + view).collectAsList(),
            () -> spark.table(view).write().format("noop").mode("overwrite").save());
        q6.add(name, () -> spark.sql(Queries.q6(view)).collectAsList());
        q1.add(name, () -> spark.sql(Queries.q1(view)).collectAsList());
      }
      for (Contest contest : List.of(scan, q6, q1)) {
        Results results = contest.run();
        for (String name : results.timings().keySet()) {
          String times = results.cpu(name) + "\t" + results.wall(name);
          System.out.println(String.join("\t", MARK, results.title(), name, times));
        }
      }
    }
  }
}
