package dev.inlay.tables.files;

import dev.inlay.parquet.AtomicOutput;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A staged output on a file system that can rename. */
record RenamedOutput(AtomicOutput output) implements StagedOutput {
  @Override
  public void asPrivateAs(Location input) throws IOException {
    if (input instanceof HadoopLocation remote) {
      output.asPrivateAs(remote.path(), remote.configuration());
    } else if (input instanceof LocalLocation local) {
      output.asPrivateAs(local.path());
    }
  }

  @Override
  public OutputStream open() throws IOException {
    return output.create(0);
  }

  @Override
  public @Nullable String commit() throws IOException {
    output.commit();
    return null;
  }

  @Override
  public void close() throws IOException {
    output.close();
  }
}
