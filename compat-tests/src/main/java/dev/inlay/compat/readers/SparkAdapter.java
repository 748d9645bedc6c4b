package dev.inlay.compat.readers;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.collection.Iterator;

/** Spark's own Parquet source with its default settings, in Spark 3 or 4. */
public final class SparkAdapter implements Adapter {
  private final SparkSession spark;

  private SparkAdapter(SparkSession spark) {
    this.spark = spark;
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.adaptive.enabled", "false")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", "true")
            .getOrCreate()) {
      Adapter.serve(arguments, new SparkAdapter(spark));
    }
  }

  @Override
  public JsonArray run(Task task) throws Exception {
    Dataset<Row> input = spark.read().parquet(task.path());
    if (task.action() == Task.Action.REWRITE) {
      String[] columns = input.columns();
      columns[List.of(columns).indexOf("amount")] = "amount + 1 AS amount";
      input.selectExpr(columns).write().parquet(task.output());
      return new JsonArray();
    }
    input.createOrReplaceTempView("input");
    List<@Nullable Object> rows = new ArrayList<>();
    for (Row row : spark.sql(task.toSql("input")).collectAsList()) {
      rows.add(plain(row));
    }
    return Values.array(rows);
  }

  private static @Nullable Object plain(@Nullable Object value) {
    List<@Nullable Object> values = new ArrayList<>();
    if (value instanceof Row row) {
      for (int field = 0; field < row.length(); field++) {
        values.add(plain(row.get(field)));
      }
    } else if (value instanceof scala.collection.Iterable<?> collection) {
      drain(collection.iterator(), values);
    } else if (value instanceof Product mapEntry) {
      drain(mapEntry.productIterator(), values);
    } else {
      return value;
    }
    return values;
  }

  private static void drain(Iterator<?> source, List<@Nullable Object> target) {
    while (source.hasNext()) {
      target.add(plain(source.next()));
    }
  }
}
