package dev.inlay.parquet.internal.record;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.ParquetEncodingException;

/** The target of parquet-java's record shredding: a batch of records as one vector per leaf. */
final class VectorColumnStore implements ColumnWriteStore {
  private final Map<ColumnDescriptor, VectorColumnWriter> writers = new LinkedHashMap<>();
  private int rows;
  private long bytes;

  VectorColumnStore(List<Column> columns) {
    columns.forEach(
        column -> writers.put(column.descriptor(), new VectorColumnWriter(column, this)));
  }

  int rows() {
    return rows;
  }

  void added(long byteCount) {
    bytes += byteCount;
  }

  /** The batch, valid until {@link #clear}. The record consumer must have been flushed. */
  List<ColumnVector> vectors() {
    List<ColumnVector> vectors = new ArrayList<>(writers.size());
    for (VectorColumnWriter writer : writers.values()) {
      if (writer.values().rowCount() != rows) {
        throw new ParquetEncodingException(
            "column %s does not repeat, but %d records gave it %d values"
                .formatted(writer.column().name(), rows, writer.values().rowCount()));
      }
      vectors.add(writer.values().view());
    }
    return vectors;
  }

  /** Starts a new batch. A column that held more than {@code keptBytes} gives up its buffers. */
  void clear(long keptBytes) {
    writers.values().forEach(writer -> writer.clear(keptBytes));
    rows = 0;
    bytes = 0;
  }

  @Override
  public ColumnWriter getColumnWriter(ColumnDescriptor path) {
    return Objects.requireNonNull(writers.get(path));
  }

  @Override
  public void endRecord() {
    rows++;
  }

  @Override
  public long getBufferedSize() {
    return bytes;
  }

  @Override
  public long getAllocatedSize() {
    return bytes;
  }

  @Override
  public String memUsageString() {
    return bytes + " bytes in " + rows + " records";
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
