package dev.inlay.cli.query;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ScanBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.TimeUnit;

/** Writes a scan as an Arrow IPC stream. */
public final class ArrowOutput {
  /** The start of a message whose metadata never comes. */
  private static final byte[] BROKEN_MESSAGE = {-1, -1, -1, -1, 8, 0, 0, 0};

  private ArrowOutput() {}

  /** Writes at most {@code limit} rows of a scan of these columns, and leaves {@code out} open. */
  public static void write(
      InlayFile file, ScanBuilder scan, List<Column> columns, long limit, OutputStream out)
      throws IOException {
    try (var allocator = new RootAllocator();
        var reader =
            InlayArrowReader.of(file, scan, int96Unit(file, columns, allocator), allocator)) {
      VectorSchemaRoot batch = reader.getVectorSchemaRoot();
      var writer = new ArrowStreamWriter(batch, null, Channels.newChannel(out));
      writer.start();
      for (long left = limit; left > 0 && next(reader, out); left -= batch.getRowCount()) {
        if (batch.getRowCount() > left) {
          batch.setRowCount((int) left);
        }
        writer.writeBatch();
      }
      writer.end();
    }
  }

  /** Readers take a stream that stops between batches for a whole one, so a failure breaks it. */
  private static boolean next(ArrowReader reader, OutputStream out) throws IOException {
    try {
      return reader.loadNextBatch();
    } catch (IOException | RuntimeException | Error failure) {
      out.write(BROKEN_MESSAGE);
      throw failure;
    }
  }

  /** Microseconds, unless the file has an INT96 timestamp that is finer. */
  private static TimeUnit int96Unit(InlayFile file, List<Column> columns, BufferAllocator allocator)
      throws IOException {
    List<Column> timestamps =
        columns.stream().filter(column -> column.type().physical() == PhysicalType.INT96).toList();
    if (timestamps.isEmpty()) {
      return TimeUnit.MICROSECOND;
    }
    ScanBuilder scan = file.scan().columns(timestamps);
    try (var reader = InlayArrowReader.of(file, scan, TimeUnit.MICROSECOND, allocator)) {
      while (reader.loadNextBatch()) {
        // Loading is the check.
      }
      return TimeUnit.MICROSECOND;
    } catch (UnsupportedTypeException finer) {
      return TimeUnit.NANOSECOND;
    }
  }
}
