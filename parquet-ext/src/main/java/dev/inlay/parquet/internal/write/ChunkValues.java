package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import java.io.IOException;

/** The rows of a finished chunk, which can be read any number of times and from any thread. */
interface ChunkValues {
  /** Takes whole rows in a vector that is valid during the call, and says if it wants more. */
  interface Reader {
    boolean take(ColumnVector vector) throws IOException;
  }

  void read(Reader reader) throws IOException;
}
