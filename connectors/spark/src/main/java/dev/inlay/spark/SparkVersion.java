package dev.inlay.spark;

import org.apache.spark.package$;
import org.jspecify.annotations.Nullable;
import scala.util.Properties;

/** The Spark on the class path. Inlay leans on internals that any minor release may change. */
final class SparkVersion {
  private static final @Nullable String MISMATCH = mismatch();

  private SparkVersion() {}

  private static @Nullable String mismatch() {
    String spark = package$.MODULE$.SPARK_VERSION();
    String scala = Properties.versionNumberString();
    String java = System.getProperty("java.specification.version");
    if (!spark.matches(SupportedSpark.VERSIONS)) {
      return SupportedSpark.NAME + ", and this is Spark " + spark;
    } else if (!scala.startsWith(SupportedSpark.SCALA + ".")) {
      return "Scala " + SupportedSpark.SCALA + ", and this is Scala " + scala;
    }
    return Double.parseDouble(java) < 17 ? "Java 17 or later, and this is Java " + java : null;
  }

  static boolean isSupported() {
    return MISMATCH == null;
  }

  static void require() {
    if (MISMATCH != null) {
      throw new UnsupportedOperationException("this Inlay jar needs " + MISMATCH);
    }
  }
}
