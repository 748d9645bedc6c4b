package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.spark.internal.FromScala;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.junit.jupiter.api.io.TempDir;

/** One local Spark for all tests, with a session and a folder for each. */
abstract class SparkFixture {
  final SparkSession spark = root().newSession();

  @TempDir Path folder;

  /** A query's rows, comparable by value, and its scans' metrics. */
  record Result(List<Object> rows, Map<String, Long> metrics) {
    long metric(String name) {
      return metrics.get(name);
    }

    Result fromSandbox() {
      assertThat(metric("inlaySandboxPages")).as("sandbox pages").isPositive();
      assertThat(metric("inlayFallbacks")).as("fallbacks").isZero();
      return this;
    }
  }

  static SparkSession root() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.artifact.isolation.enabled", "false")
        .config("spark.sql.datetime.java8API.enabled", "true")
        .config("spark.sql.session.timeZone", "America/Los_Angeles")
        // Spark 4's defaults.
        .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
        .config("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
        .config("spark.sql.warehouse.dir", "target/warehouse")
        .getOrCreate();
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  static String resource(String name) {
    return SparkFixture.class.getResource("/" + name).getPath();
  }

  DataFrameReader inlay() {
    return spark.read().format("inlay");
  }

  /** A dual file gets a copy of every chunk. */
  String write(Dataset<?> data, String layout) {
    data.write()
        .format("inlay")
        .option("layout", layout)
        .option("overhead", "all")
        .save(path(layout));
    return path(layout);
  }

  /** The numbers below {@code count}, in one partition, and what the expressions make of them. */
  Dataset<Row> table(int count, String... expressions) {
    return spark.range(0, count, 1, 1).selectExpr(expressions);
  }

  static List<Path> parquetFiles(String folder) {
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Object> rows(Dataset<Row> query) {
    return query.collectAsList().stream().map(SparkFixture::comparable).toList();
  }

  static Result run(Dataset<Row> query) {
    var result = new Result(rows(query), new HashMap<>());
    addMetrics(query.queryExecution().executedPlan(), result.metrics());
    return result;
  }

  private static void addMetrics(SparkPlan plan, Map<String, Long> totals) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      addMetrics(adaptive.executedPlan(), totals);
    } else if (plan instanceof QueryStageExec stage) {
      addMetrics(stage.plan(), totals);
    } else if (plan.children().isEmpty() && plan.metrics().contains("inlayBytesRead")) {
      FromScala.map(plan.metrics())
          .forEach((name, value) -> totals.merge(name, value.value(), Long::sum));
    }
    FromScala.list(plan.children()).forEach(child -> addMetrics(child, totals));
  }

  private static Object comparable(Object value) {
    if (value instanceof Row row) {
      return comparable(row.toSeq());
    } else if (value instanceof scala.Tuple2<?, ?> entry) {
      return List.of(comparable(entry._1()), comparable(entry._2()));
    } else if (value instanceof scala.collection.Iterable<?> items) {
      return FromScala.list(items.toList()).stream().map(SparkFixture::comparable).toList();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
  }
}
