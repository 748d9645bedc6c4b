package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Steps that must come out the same through Spark's Parquet source and through ours. */
record Job(String name, Steps steps) {
  @FunctionalInterface
  interface Steps {
    void take(Trial trial) throws Exception;
  }

  static List<Job> all() {
    return List.of(
            FilterJobs.ALL,
            TimeJobs.ALL,
            SchemaJobs.ALL,
            WriteJobs.ALL,
            TableJobs.ALL,
            Trial.isSpark4() ? SchemaJobs.SPARK_4 : List.<Job>of())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  void compare(SparkSession root, Path folder) throws Exception {
    List<String> expected = run(root, "parquet", folder);
    assertThat(expected).as(name).isNotEmpty();
    assertThat(run(root, "inlay", folder)).as(name).containsExactlyElementsOf(expected);
  }

  private List<String> run(SparkSession root, String source, Path folder) throws Exception {
    try (var trial = new Trial(root, source, folder.resolve(source))) {
      steps.take(trial);
      trial.noteFiles();
      return trial.notes();
    }
  }
}
