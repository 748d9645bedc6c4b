package dev.inlay.spark;

/** The releases that this jar is for. */
final class SupportedSpark {
  static final String NAME = "Spark 4.0 to 4.3";
  static final String VERSIONS = "4\\.[0-3]\\..*";
  static final String SCALA = "2.13";

  private SupportedSpark() {}
}
