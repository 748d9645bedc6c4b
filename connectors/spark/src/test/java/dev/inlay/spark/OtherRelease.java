package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What {@code .ci/steps/70-spark-releases.sh} runs on Sparks that the jar was not built with. */
public final class OtherRelease {
  private OtherRelease() {}

  /** Takes an empty folder, and "works" or "refused". */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    try (SparkSession spark = SparkFixture.root()) {
      if (arguments[1].equals("refused")) {
        isRefused(spark, folder);
        return;
      }
      List<String> failed = new ArrayList<>();
      for (Job job : Job.all()) {
        try {
          job.compare(spark, Files.createTempDirectory(folder, "job"));
        } catch (Exception | AssertionError | LinkageError e) {
          e.printStackTrace();
          failed.add(job.name());
        }
      }
      assertThat(failed).as("jobs that failed on Spark " + spark.version()).isEmpty();
    }
  }

  private static void isRefused(SparkSession spark, Path folder) {
    String data = folder.resolve("data").toString();
    Dataset<Row> rows = spark.range(5).toDF();
    rows.write().parquet(data);
    List<ThrowingCallable> uses =
        List.of(
            () -> spark.read().format("inlay").load(data).count(),
            () -> spark.read().format("inlay").schema("id bigint").load(data).count(),
            () -> spark.sql("SELECT * FROM inlay.`%s`".formatted(data)).count(),
            () -> rows.write().format("inlay").mode("overwrite").save(data),
            () -> spark.sql("INSERT OVERWRITE DIRECTORY '%s' USING inlay SELECT 1".formatted(data)),
            () -> spark.sql("CREATE TABLE t USING inlay LOCATION '%s'".formatted(data)));

    for (ThrowingCallable use : uses) {
      assertThatThrownBy(use).hasStackTraceContaining(", and this is Spark " + spark.version());
      assertThat(spark.read().parquet(data).count()).isEqualTo(5);
    }
  }
}
