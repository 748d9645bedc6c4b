package dev.inlay.spark.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** What {@code .ci/steps/69-spark-iceberg.sh} submits, with the jars given as users give them. */
public final class SubmittedJob {
  private SubmittedJob() {}

  /** Takes an empty folder, and "attached" or "detached". */
  public static void main(String[] arguments) throws Exception {
    try (SparkSession spark = Lake.root()) {
      var twins = new Twins(Path.of(arguments[0]));
      twins.inlay.sql("CREATE TABLE t AS SELECT id FROM range(0, 100, 1, 1)");
      boolean attached = arguments[1].equals("attached");
      if (attached) {
        assertThat(spark.sparkContext().isLocal()).isFalse();
      }

      assertThat(twins.inlay.sql("SELECT sum(id) FROM t").first().getLong(0)).isEqualTo(4950);
      if (attached) {
        Lake.Counts start = Lake.counts();
        assertThat(start.sandboxPages()).isPositive();
        twins.inlay.sql("SET inlay.decoders = none");
        assertThat(twins.inlay.table("t").collectAsList()).hasSize(100);
        assertThat(Lake.counts().minus(start).sandboxPages()).isZero();
      }
    }
  }
}
