package dev.inlay.parquet.foreign;

/**
 * The foreign file that a wrapped file takes its values from.
 *
 * @param format the name of the importer that wrapped it
 * @param offset where it starts in the Parquet file, or 0 if it lies beside that
 * @param sha256 in hexadecimal
 */
public record WrappedOriginal(String format, long offset, long length, String sha256) {
  public boolean beside() {
    return offset == 0;
  }
}
