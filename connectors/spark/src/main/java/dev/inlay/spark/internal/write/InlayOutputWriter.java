package dev.inlay.spark.internal.write;

import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.BatchWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** Gathers one task's rows into batches for one file. Spark's commit protocol publishes it. */
final class InlayOutputWriter extends OutputWriter {
  private static final long BATCH_BYTES = 1 << 20;

  private final String path;
  private final RowShredder shredder;
  private final BatchWriter writer;
  private boolean intact = true;

  InlayOutputWriter(String path, RowShredder shredder, BatchWriter writer) {
    this.path = path;
    this.shredder = shredder;
    this.writer = writer;
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public void write(InternalRow row) {
    intact = false;
    shredder.write(row);
    long bytes = 0;
    for (VectorBuilder column : shredder.columns()) {
      bytes += column.byteSize();
    }
    if (bytes >= BATCH_BYTES) {
      try {
        flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
    intact = true;
  }

  private void flush() throws IOException {
    writer.write(shredder.columns().stream().map(VectorBuilder::view).toList());
    shredder.columns().forEach(VectorBuilder::clear);
  }

  /** Spark also calls this to abort a task. After a failed row, no footer is written. */
  @Override
  public void close() {
    try (writer) {
      if (intact) {
        intact = false;
        flush();
        writer.finish();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
