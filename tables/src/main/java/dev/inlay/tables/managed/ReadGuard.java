package dev.inlay.tables.managed;

import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.List;

/**
 * A table's metadata can name files anywhere. This is asked before each is first read, on the
 * thread that opens the table or its snapshot.
 */
public interface ReadGuard {
  /** Allows every file. */
  ReadGuard NONE = files -> {};

  /** Fails unless all may be read. */
  void require(List<Location> files) throws IOException;
}
