package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Settings;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Queries lineitem in Spark on one core, through Inlay and through the vectorized Parquet reader.
 */
public final class SparkQueries {
  static final String FULL_SCAN = "full scan";

  static final String Q6 = "Q6";

  /** The contender that is Spark's own reader. Every other one is Inlay's source. */
  static final String STOCK = "spark-parquet";

  private SparkQueries() {}

  /** Takes {@link SparkFork}'s settings, then each contender and its file. */
  public static void main(String[] arguments) throws Exception {
    Settings settings = SparkFork.settings(arguments);
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      var scan = new Contest(FULL_SCAN, settings);
      var q6 = new Contest(Q6, settings);
      var q1 = new Contest("Q1", settings).once();
      for (int index = SparkFork.FIRST_ARGUMENT; index < arguments.length; index += 2) {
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
        SparkFork.runAndPrint(contest);
      }
    }
  }
}
