package dev.inlay.duckdb;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A DuckDB vector to fill. Nothing checks that a size is within its capacity. */
interface OutputVector {
  /** The capacity of a chunk's own vectors. */
  int CHUNK_ROWS = 2048;

  ByteBuffer data(long bytes) throws IOException;

  /** One bit for each of the first entries, lowest first. */
  ByteBuffer validity(int entries) throws IOException;

  /**
   * Copies at least 13 bytes into memory that a VARCHAR or BLOB vector owns. It may overwrite the
   * first entry.
   *
   * @return their address, or 0 if they are text but not UTF-8
   */
  long keep(byte[] bytes, boolean text) throws IOException;

  OutputVector structField(int index) throws IOException;

  /** The child of a list or map, with room for exactly this many elements. */
  OutputVector listElements(int count) throws IOException;
}
