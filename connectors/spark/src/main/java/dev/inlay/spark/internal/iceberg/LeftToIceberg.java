package dev.inlay.spark.internal.iceberg;

/** A request that only Iceberg's own reader can answer, or refuse, in Iceberg's way. */
final class LeftToIceberg extends Exception {
  private static final long serialVersionUID = 1;

  LeftToIceberg(String reason) {
    super(reason, null, false, false);
  }
}
