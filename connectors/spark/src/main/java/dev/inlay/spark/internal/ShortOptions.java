package dev.inlay.spark.internal;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.collection.immutable.Map;

/** Lets a reader or writer give the commonest {@code inlay.*} keys without their prefix. */
public final class ShortOptions {
  private static final List<String> NAMES =
      List.of("layout", "overhead", "optimize", "decoders", "strict");

  private ShortOptions() {}

  /** Option names ignore case in Spark, so a policy holds however its name is written. */
  public static void expand(Map<String, String> options, Configuration configuration) {
    var given = new CaseInsensitiveStringMap(FromScala.map(options));
    for (String name : NAMES) {
      String key = "inlay." + name;
      String value = given.getOrDefault(name, given.get(key));
      if (value != null) {
        configuration.set(key, value);
      }
    }
  }
}
