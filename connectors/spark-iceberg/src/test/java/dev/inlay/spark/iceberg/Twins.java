package dev.inlay.spark.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * Two catalogs that get the same statements: one through Iceberg alone, and one through the plugin,
 * whose tables ask for a copy of every chunk.
 */
final class Twins {
  private static final String EXACT_TIME = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS";

  final SparkSession stock;
  final SparkSession inlay;
  private final Path folder;

  Twins(Path folder) {
    this.folder = folder;
    stock = session("stock", false);
    inlay = session("inlay", true);
    inlay.conf().set("spark.sql.catalog.lake.table-default.inlay.layout", "dual");
    inlay.conf().set("spark.sql.catalog.lake.table-default.inlay.overhead", "all");
  }

  private SparkSession session(String warehouse, boolean throughInlay) {
    SparkSession spark = Lake.root().newSession();
    spark.conf().set("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog");
    spark.conf().set("spark.sql.catalog.lake.type", "hadoop");
    spark.conf().set("spark.sql.catalog.lake.warehouse", folder.resolve(warehouse).toString());
    spark.conf().set("spark.sql.catalog.lake.cache-enabled", "false");
    spark.conf().set("spark.sql.defaultCatalog", "lake");
    spark.conf().set("spark.sql.iceberg.aggregate-push-down.enabled", "false");
    if (!throughInlay) {
      spark.conf().set("spark.inlay.iceberg.enabled", "false");
    }
    return spark;
  }

  /** A step to take on each side. */
  @FunctionalInterface
  interface Step {
    void take(SparkSession spark) throws Exception;
  }

  void both(Step step) throws Exception {
    for (SparkSession spark : List.of(stock, inlay)) {
      SparkSession.setActiveSession(spark);
      step.take(spark);
    }
  }

  void sql(String... statements) throws Exception {
    both(spark -> List.of(statements).forEach(spark::sql));
  }

  static Table table(SparkSession spark, String name) throws Exception {
    return Spark3Util.loadIcebergTable(spark, name);
  }

  /** Both sides give the same rows, and there are some. Returns what the plugin counted. */
  Lake.Counts agree(String query) {
    Lake.Counts start = Lake.counts();
    List<String> expected = rows(stock, query);
    assertThat(Lake.counts()).as("the plugin's part in Iceberg's answer").isEqualTo(start);
    assertThat(expected).as(query).isNotEmpty();
    assertThat(rows(inlay, query)).as(query).isEqualTo(expected);
    return Lake.counts().minus(start);
  }

  /** As {@link #agree}, and our answer came from embedded pages alone. */
  Lake.Counts agreeFromSandbox(String query) {
    Lake.Counts counts = agree(query);
    assertThat(counts.sandboxPages()).as("sandbox pages of " + query).isPositive();
    assertThat(counts.standardPages() + counts.fallbacks() + counts.leftToIceberg())
        .as("other ways of reading in %s: %s", query, counts)
        .isZero();
    return counts;
  }

  /** Iceberg's own reader gets the same rows from the files that we wrote. */
  void icebergReadsOurFiles(String query) {
    assertThat(rows(session("inlay", false), query)).as(query).isEqualTo(rows(stock, query));
  }

  static List<String> rows(SparkSession spark, String query) {
    SparkSession.setActiveSession(spark);
    Dataset<Row> rows = spark.sql(query);
    Map<String, String> formats =
        Map.of("timestampFormat", EXACT_TIME + "XXXXX", "timestampNTZFormat", EXACT_TIME);
    return rows
        .select(functions.to_json(functions.struct("*"), formats))
        .as(Encoders.STRING())
        .collectAsList()
        .stream()
        .sorted()
        .toList();
  }
}
