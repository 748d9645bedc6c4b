package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.spark.SparkFixture.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * One run of a {@link Job} through one source, which notes its rows, errors and files. Inlay writes
 * the compact layout, which Spark's own reader could not stand in for.
 */
final class Trial implements AutoCloseable {
  final SparkSession spark;
  final String source;
  private final Path folder;
  private final List<String> notes = new ArrayList<>();

  Trial(SparkSession root, String source, Path folder) throws IOException {
    this.spark = root.newSession();
    this.source = source;
    this.folder = Files.createDirectories(folder);
    SparkSession.setActiveSession(spark);
    set("spark.sql.parquet.compression.codec", "zstd");
    set("inlay.layout", "compact");
    sql("CREATE DATABASE trial LOCATION '$folder/tables'", "USE trial");
  }

  void set(String key, Object value) {
    spark.conf().set(key, value.toString());
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  DataFrameReader read() {
    return spark.read().format(source);
  }

  DataFrameWriter<Row> write(Dataset<Row> data) {
    return data.write().format(source);
  }

  /** The numbers below {@code count}, in one partition, and what the expressions make of them. */
  Dataset<Row> table(int count, String... expressions) {
    return spark.range(0, count, 1, 1).selectExpr(expressions);
  }

  /** Writes a folder, and reads it as the view of the same name. */
  Dataset<Row> save(String name, Dataset<Row> data, String... partitionColumns) {
    write(data).partitionBy(partitionColumns).save(path(name));
    read().load(path(name)).createOrReplaceTempView(name);
    return spark.table(name);
  }

  /** Runs statements, in which $source and $folder stand for this trial's. */
  void sql(String... statements) {
    Stream.of(statements).forEach(this::query);
  }

  Dataset<Row> query(String sql) {
    return spark.sql(sql.replace("$source", source).replace("$folder", folder.toString()));
  }

  Result see(String sql) {
    return see(sql, query(sql));
  }

  Result see(String label, Dataset<Row> query) {
    Result result = SparkFixture.run(query);
    note(label, query.schema().catalogString());
    note(label, result.rows().stream().map(Object::toString).sorted().toList());
    return result;
  }

  void seeFromSandbox(String sql) {
    Result result = see(sql);
    if (isInlay()) {
      result.fromSandbox();
    }
  }

  /** Spark 3.5 has no variants, and its Parquet source widens few types. */
  static boolean isSpark4() {
    return !org.apache.spark.package$.MODULE$.SPARK_VERSION().startsWith("3.");
  }

  boolean isInlay() {
    return source.equals("inlay");
  }

  void refuses(String sql) {
    refuses(sql, () -> query(sql).collect());
  }

  void refuses(String label, ThrowingCallable step) {
    String outcome = attempt(label, step);
    assertThat(outcome).as("%s through %s", label, source).isNotEqualTo("done");
  }

  /** Notes Spark's name for the error, if there is one. */
  @SuppressWarnings("deprecation") // Spark 3.5 lacks the newer name.
  String attempt(String label, ThrowingCallable step) {
    String outcome = "done";
    try {
      step.call();
    } catch (AssertionError e) {
      throw e;
    } catch (Throwable e) {
      outcome =
          Stream.iterate(e, cause -> cause != null, Throwable::getCause)
              .map(cause -> cause instanceof SparkThrowable named ? named.getErrorClass() : null)
              .filter(condition -> condition != null)
              // Spark 3.5 has only numbered placeholders for errors in reading a file.
              .filter(condition -> isSpark4() || !condition.startsWith("_LEGACY_ERROR_TEMP"))
              .findFirst()
              .orElse(e.getClass().getName());
    }
    note(label, outcome);
    return outcome;
  }

  void note(String label, Object value) {
    String anonymous =
        String.valueOf(value)
            .replace(folder.toString(), "$folder")
            .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "UUID");
    notes.add(label + ": " + anonymous);
  }

  void noteFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      int first = notes.size();
      files.forEach(file -> note("file", file));
      notes.subList(first, notes.size()).sort(null);
    }
  }

  List<String> notes() {
    return notes;
  }

  @Override
  public void close() {
    spark.catalog().clearCache();
    sql("USE default", "DROP DATABASE trial CASCADE");
    SparkSession.clearActiveSession();
  }
}
