package dev.inlay.spark.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The ways in which Spark's users give the {@code inlay.*} keys. */
public final class InlayKeys {
  private static final String PREFIX = "inlay.";
  public static final String ICEBERG_ENABLED = "spark.inlay.iceberg.enabled";
  public static final String FOR_HADOOP = "spark.hadoop.";

  /** A reader or writer may give these without their prefix. */
  private static final List<String> SHORT_NAMES =
      List.of("layout", "overhead", "optimize", "decoders", "strict");

  private InlayKeys() {}

  /**
   * Completes a session's Hadoop configuration for one read or write. An option wins over the
   * session's {@code inlay.KEY}, and that over its {@code spark.hadoop.inlay.KEY}.
   */
  public static void complete(
      Configuration configuration, SparkSession session, Map<String, String> options) {
    var settings = FromScala.map(session.sessionState().conf().getAllConfs());
    SparkConf application = session.sparkContext().conf();
    settings.forEach(
        (name, value) -> {
          // Spark takes this prefix off only as the application starts.
          if (name.startsWith(FOR_HADOOP + PREFIX) && !value.equals(application.get(name, null))) {
            String key = name.substring(FOR_HADOOP.length());
            configuration.set(key, settings.getOrDefault(key, value));
          }
        });
    ofOptions(options).forEach(configuration::set);
  }

  /** The keys among a read's or a write's options, by their full names. */
  public static Map<String, String> ofOptions(Map<String, String> options) {
    Map<String, String> keys = new TreeMap<>(options);
    // Option names ignore case in Spark, so a policy holds however its name is written.
    var given = new CaseInsensitiveStringMap(options);
    for (String name : SHORT_NAMES) {
      keys.put(PREFIX + name, given.getOrDefault(name, given.get(PREFIX + name)));
    }
    keys.entrySet().removeIf(key -> key.getValue() == null || !key.getKey().startsWith(PREFIX));
    return keys;
  }
}
