package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.harness.Contest;
import dev.inlay.benchmarks.harness.Settings;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;

/** Queries lineitem as an Iceberg table, with each reader on each layout, on one core. */
public final class IcebergQueries {
  static final String STOCK = "iceberg";
  static final String STOCK_ON_DUAL = "iceberg-on-dual";
  static final String DUAL = "inlay-dual";

  /** The control: Inlay's reader on the files that Iceberg wrote. */
  private static final String STANDARD = "inlay-standard";

  private record Reader(String name, SparkSession spark, String table) {}

  private IcebergQueries() {}

  /** Takes {@link SparkFork}'s settings, then lineitem's file and a folder for the tables. */
  public static void main(String[] arguments) throws Exception {
    Settings settings = SparkFork.settings(arguments);
    String lineitem = arguments[SparkFork.FIRST_ARGUMENT];
    try (SparkSession inlay =
        SparkSession.builder()
            .config("spark.plugins", "dev.inlay.spark.InlayPlugin")
            .config(
                "spark.sql.extensions",
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", arguments[SparkFork.FIRST_ARGUMENT + 1])
            .getOrCreate()) {
      SparkSession stock = inlay.newSession();
      stock.sql("SET spark.inlay.iceberg.enabled = false");
      String standard = create(inlay, lineitem, "standard");
      String dual = create(inlay, lineitem, "dual");
      List<Reader> readers =
          List.of(
              new Reader(DUAL, inlay, dual),
              new Reader(STANDARD, inlay, standard),
              new Reader(STOCK, stock, standard),
              new Reader(STOCK_ON_DUAL, stock, dual));

      var scan = new Contest(SparkQueries.FULL_SCAN, settings);
      for (Reader reader : readers) {
        SparkSession spark = reader.spark();
        scan.add(
            reader.name(),
            () -> spark.sql("SELECT count(*), sum(hash(*)) FROM " + reader.table()).collectAsList(),
            () -> spark.table(reader.table()).write().format("noop").mode("overwrite").save());
      }
      for (Contest contest :
          List.of(
              scan,
              contest(SparkQueries.Q6, settings, readers, Queries::q6),
              contest(
                  "Q6 with deletes",
                  settings,
                  readers,
                  table -> Queries.q6(table + ".branch_deletes")),
              contest(
                  "one order",
                  settings,
                  readers,
                  table -> "SELECT * FROM " + table + " WHERE l_orderkey = 400000"),
              contest("Q1", settings, readers, Queries::q1).once())) {
        SparkFork.runAndPrint(contest);
      }
    }
  }

  /** Iceberg's default settings. A branch has deletion vectors for one order in a hundred. */
  private static String create(SparkSession spark, String lineitem, String layout)
      throws Exception {
    String table = "lake.tpch." + layout;
    if (!spark.catalog().tableExists(table)) {
      spark
          .read()
          .parquet(lineitem)
          .coalesce(1)
          .writeTo(table)
          .tableProperty("format-version", "3")
          .tableProperty("write.delete.mode", "merge-on-read")
          .tableProperty("inlay.layout", layout)
          .create();
      spark.sql("ALTER TABLE " + table + " CREATE BRANCH deletes");
      spark.sql("DELETE FROM " + table + ".branch_deletes WHERE l_orderkey % 100 = 1");
    }
    return table;
  }

  private static Contest contest(
      String title, Settings settings, List<Reader> readers, UnaryOperator<String> query) {
    var contest = new Contest(title, settings);
    for (Reader reader : readers) {
      contest.add(
          reader.name(), () -> reader.spark().sql(query.apply(reader.table())).collectAsList());
    }
    return contest;
  }
}
