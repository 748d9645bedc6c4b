package dev.inlay.parquet;

import dev.inlay.pages.ColumnVector;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One column of one row group, about a page at a time. For one thread. */
public final class ColumnCursor implements Closeable {
  private final Scan scan;

  ColumnCursor(Scan scan) {
    this.scan = scan;
  }

  /** The next whole rows, valid until the next call, or null after the last. */
  public @Nullable ColumnVector next() throws IOException {
    Batch batch = scan.next();
    return batch == null ? null : batch.column(0);
  }

  public ScanStats stats() {
    return scan.stats();
  }

  @Override
  public void close() {
    scan.close();
  }
}
