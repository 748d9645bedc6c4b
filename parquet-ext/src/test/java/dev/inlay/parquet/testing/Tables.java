package dev.inlay.parquet.testing;

import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;

/** Writes and reads tables with Inlay. */
public final class Tables {
  private Tables() {}

  public static MemoryFile write(Table table, WriteOptions options) throws IOException {
    var file = new MemoryFile();
    try (var writer = BatchWriter.create(file, table.schema(), options)) {
      writer.write(table.columns());
      writer.finish();
    }
    return file;
  }
}
