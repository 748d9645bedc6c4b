package dev.inlay.spark;

/** The releases that this jar is for. */
final class SupportedSpark {
  static final String NAME = "Spark 3.5";
  static final String VERSIONS = "3\\.5\\..*";
  static final String SCALA = "2.12";

  private SupportedSpark() {}
}
