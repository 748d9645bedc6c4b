package dev.inlay.job;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Takes the arguments of {@code inlay convert}, and spreads a tree's or a table's files over the
 * executors.
 */
public final class ConvertJob {
  private ConvertJob() {}

  public static void main(String[] arguments) throws Exception {
    int exitCode;
    try (var spark =
        new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "inlay convert"))) {
      var hadoop = new HashMap<String, String>();
      spark.hadoopConfiguration().forEach(entry -> hadoop.put(entry.getKey(), entry.getValue()));
      Broadcast<HashMap<String, String>> settings = spark.broadcast(hadoop);
      String[] forTasks = withThreads(arguments, spark.getConf().getInt("spark.task.cpus", 1));
      UnaryOperator<List<byte[]>> cluster =
          batches ->
              spark
                  .parallelize(batches, Math.max(1, batches.size()))
                  .map(
                      batch ->
                          (byte[]) NestedCommand.call("perform", forTasks, settings.value(), batch))
                  .collect();
      NestedCommand.shareDrivers();
      exitCode = (Integer) NestedCommand.call("drive", arguments, hadoop, cluster);
    }
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  /** A task has its own cores, and not all of the machine's. */
  private static String[] withThreads(String[] arguments, int cores) {
    return Arrays.stream(arguments).anyMatch(argument -> argument.matches("--threads(=.*)?"))
        ? arguments
        : Stream.concat(Stream.of("--threads=" + cores), Arrays.stream(arguments))
            .toArray(String[]::new);
  }
}
