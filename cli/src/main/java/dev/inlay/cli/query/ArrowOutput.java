package dev.inlay.cli.query;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScanBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.TimeUnit;

/** Writes a scan or a query's result as an Arrow IPC stream. */
public final class ArrowOutput {
  private ArrowOutput() {}

  /** Writes at most {@code limit} rows of a scan of these columns, and leaves {@code out} open. */
  public static void write(
      Table table, TableScanBuilder scan, List<Column> columns, long limit, OutputStream out)
      throws IOException {
    try (var allocator = new RootAllocator();
        var reader =
            InlayArrowReader.of(table, scan, int96Unit(table, columns, allocator), allocator)) {
      write(reader, limit, out);
    }
  }

  static void write(ArrowReader reader, long limit, OutputStream out) throws IOException {
    var sink = new Sink(out);
    VectorSchemaRoot batch = reader.getVectorSchemaRoot();
    try (var writer = new ArrowStreamWriter(batch, reader, sink)) {
      try {
        writer.start();
        for (long left = limit; left > 0 && reader.loadNextBatch(); left -= batch.getRowCount()) {
          if (batch.getRowCount() > left) {
            batch.setRowCount((int) left);
          }
          writer.writeBatch();
        }
        writer.end();
      } catch (IOException | RuntimeException | Error failure) {
        sink.breakOff();
        throw failure;
      }
    }
  }

  /** Readers take a stream that stops between batches for a whole one, so a failure breaks it. */
  private static final class Sink extends OutputStream {
    /** The start of a message whose metadata never comes. */
    private static final byte[] BROKEN_MESSAGE = {-1, -1, -1, -1, 8, 0, 0, 0};

    private OutputStream out;

    Sink(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    void breakOff() throws IOException {
      OutputStream broken = out;
      out = nullOutputStream();
      broken.write(BROKEN_MESSAGE);
    }
  }

  /** Microseconds, unless the table has an INT96 timestamp that is finer. */
  private static TimeUnit int96Unit(Table table, List<Column> columns, BufferAllocator allocator)
      throws IOException {
    List<Column> timestamps =
        columns.stream().filter(column -> column.type().physical() == PhysicalType.INT96).toList();
    if (timestamps.isEmpty()) {
      return TimeUnit.MICROSECOND;
    }
    TableScanBuilder scan = table.scan().columns(timestamps);
    try (var reader = InlayArrowReader.of(table, scan, TimeUnit.MICROSECOND, allocator)) {
      while (reader.loadNextBatch()) {
        // Loading is the check.
      }
      return TimeUnit.MICROSECOND;
    } catch (UnsupportedTypeException finer) {
      return TimeUnit.NANOSECOND;
    }
  }
}
