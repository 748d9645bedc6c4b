package dev.inlay.benchmarks.data;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Lineitem held in memory, so that a writer's time does not include making its records. */
public final class RowsInMemory {
  /** One row of a batch. */
  public record Row(ColumnVector[] columns, int index) {}

  private final List<ColumnVector[]> batches = new ArrayList<>();

  public RowsInMemory(Path lineitem) throws IOException {
    try (InlayFile file = InlayFile.open(lineitem);
        Scan scan = file.scan().build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        var columns = new ColumnVector[batch.columns().size()];
        for (int index = 0; index < columns.length; index++) {
          columns[index] = batch.column(index).copy();
        }
        batches.add(columns);
      }
    }
  }

  /** Writes every row and closes the writer. */
  public void writeTo(ParquetWriter<Row> writer) throws IOException {
    try (writer) {
      for (ColumnVector[] columns : batches) {
        for (int index = 0; index < columns[0].size(); index++) {
          writer.write(new Row(columns, index));
        }
      }
    }
  }

  /** Serves the stock writer and Inlay's alike. */
  public static final class Support extends WriteSupport<Row> {
    private final String[] names =
        Lineitem.SCHEMA.getFields().stream().map(Type::getName).toArray(String[]::new);
    private @Nullable RecordConsumer consumer;

    @Override
    public WriteContext init(Configuration configuration) {
      return new WriteContext(Lineitem.SCHEMA, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer recordConsumer) {
      consumer = recordConsumer;
    }

    @Override
    public void write(Row row) {
      RecordConsumer out = Objects.requireNonNull(consumer);
      int slot = row.index();
      out.startMessage();
      for (int field = 0; field < names.length; field++) {
        ColumnVector column = row.columns()[field];
        out.startField(names[field], field);
        switch (column.type().physical()) {
          case INT32 -> out.addInteger(column.getInt(slot));
          case INT64 -> out.addLong(column.getLong(slot));
          default ->
              out.addBinary(
                  Binary.fromConstantByteArray(
                      column.data(), column.start(slot), column.length(slot)));
        }
        out.endField(names[field], field);
      }
      out.endMessage();
    }
  }
}
