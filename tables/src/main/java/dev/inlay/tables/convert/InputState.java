package dev.inlay.tables.convert;

import dev.inlay.tables.files.Location;
import java.io.IOException;

/** An input as it was before it was read. */
record InputState(Location file, long size, long modifiedMillis) {
  InputState(Location file) throws IOException {
    this(file, file.size(), file.modifiedMillis());
  }

  void requireUnchanged() throws IOException {
    if (!equals(new InputState(file))) {
      throw new IOException(file + " changed while it was being read");
    }
  }
}
