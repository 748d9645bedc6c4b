package dev.inlay.parquet.internal.standard;

/** Unpacks dictionary codes in groups of eight, which take whole bytes. */
interface CodeUnpacker {
  /**
   * Writes little-endian integers from {@code at} up to {@code end}, and returns whether none is
   * above {@code max}. The array must extend {@link PageBytes#SLACK} bytes past the codes.
   */
  boolean unpack(byte[] packed, int start, int width, byte[] target, int at, int end, int max);
}
