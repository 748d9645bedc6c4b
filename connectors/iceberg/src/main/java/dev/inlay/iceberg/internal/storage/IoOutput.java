package dev.inlay.iceberg.internal.storage;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StagedOutput;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A new file of a table. It needs no hiding, since no reader knows its name before a commit. */
final class IoOutput implements StagedOutput {
  private final IoLocation file;
  private @Nullable OutputStream out;

  IoOutput(IoLocation file) {
    this.file = file;
  }

  @Override
  public void asPrivateAs(Location input) {}

  @Override
  public synchronized OutputStream open() throws IOException {
    TableStorage storage = file.storage();
    OutputStream created =
        storage.call(file.path(), () -> storage.io().newOutputFile(file.path()).create());
    out = created;
    return created;
  }

  @Override
  public synchronized @Nullable String commit() throws IOException {
    if (out != null) {
      out.close();
      out = null;
    }
    return null;
  }

  @Override
  public synchronized void close() throws IOException {
    OutputStream unfinished = out;
    out = null;
    if (unfinished != null) {
      try {
        unfinished.close();
      } finally {
        file.delete();
      }
    }
  }
}
