package dev.inlay.parquet.foreign;

/**
 * The foreign file that a wrapped file takes its values from.
 *
 * @param format the name of the importer that wrapped it
 * @param beside whether it lies beside the Parquet file, and not inside
 * @param sha256 in hexadecimal
 */
public record WrappedOriginal(String format, boolean beside, long length, String sha256) {}
