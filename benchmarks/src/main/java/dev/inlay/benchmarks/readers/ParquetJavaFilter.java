package dev.inlay.benchmarks.readers;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * parquet-java's reader with a filter and all its pruning on. It builds no records: each value of a
 * flat table of integers and strings only goes into a slot that is reused.
 */
public final class ParquetJavaFilter {
  /** Built once, so that no scan is charged for loading Hadoop's settings. */
  private final ParquetConfiguration configuration = new HadoopParquetConfiguration();

  /** Reads these columns, or all if none is named, and returns the number of rows that pass. */
  public long scan(
      InputFile file, List<String> columns, FilterCompat.Filter filter, @Nullable Checksum checksum)
      throws IOException {
    var builder =
        new ParquetReader.Builder<Row>(file, configuration) {
          @Override
          protected ReadSupport<Row> getReadSupport() {
            return new Rows(columns);
          }
        };
    long rows = 0;
    try (ParquetReader<Row> reader = builder.withFilter(filter).build()) {
      for (Row row = reader.read(); row != null; row = reader.read()) {
        rows++;
        if (checksum != null) {
          row.addTo(checksum);
        }
      }
    }
    return rows;
  }

  private static final class Rows extends ReadSupport<Row> {
    private final List<String> columns;

    Rows(List<String> columns) {
      this.columns = columns;
    }

    @Override
    public ReadContext init(InitContext context) {
      MessageType all = context.getFileSchema();
      return new ReadContext(
          columns.isEmpty()
              ? all
              : new MessageType(all.getName(), columns.stream().map(all::getType).toList()));
    }

    @Override
    public RecordMaterializer<Row> prepareForRead(
        Configuration unused, Map<String, String> keys, MessageType schema, ReadContext context) {
      var row = new Row(context.getRequestedSchema().getFieldCount());
      return new RecordMaterializer<>() {
        @Override
        public Row getCurrentRecord() {
          return row;
        }

        @Override
        public GroupConverter getRootConverter() {
          return row;
        }
      };
    }

    @Override
    public RecordMaterializer<Row> prepareForRead(
        ParquetConfiguration unused,
        Map<String, String> keys,
        MessageType schema,
        ReadContext context) {
      return prepareForRead(new Configuration(false), keys, schema, context);
    }
  }

  private static final class Row extends GroupConverter {
    private final Slot[] slots;

    Row(int columns) {
      slots = new Slot[columns];
      for (int i = 0; i < columns; i++) {
        slots[i] = new Slot();
      }
    }

    void addTo(Checksum checksum) {
      for (int i = 0; i < slots.length; i++) {
        Binary bytes = slots[i].bytes;
        if (bytes == null) {
          checksum.add(i, slots[i].number);
        } else {
          checksum.add(i, bytes.getBytes());
        }
      }
    }

    @Override
    public Converter getConverter(int column) {
      return slots[column];
    }

    @Override
    public void start() {}

    @Override
    public void end() {}
  }

  private static final class Slot extends PrimitiveConverter {
    private long number;
    private @Nullable Binary bytes;

    @Override
    public void addInt(int value) {
      number = value;
    }

    @Override
    public void addLong(long value) {
      number = value;
    }

    @Override
    public void addBinary(Binary value) {
      bytes = value;
    }
  }
}
