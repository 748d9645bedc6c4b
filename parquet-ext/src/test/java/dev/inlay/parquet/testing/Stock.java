package dev.inlay.parquet.testing;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;

/** Writes and reads columns with stock parquet-java alone, as a judge of our own code. */
public final class Stock {
  private static final int BATCH_BYTES = 1 << 20;

  private Stock() {}

  /** One row group, with default settings and Snappy. */
  public static MemoryFile write(Table table) throws IOException {
    return write(List.of(table), ParquetProperties.builder().build(), CompressionCodecName.SNAPPY);
  }

  /** One row group for each table. */
  public static MemoryFile write(
      List<Table> rowGroups, ParquetProperties properties, CompressionCodecName codec)
      throws IOException {
    var file = new MemoryFile();
    MessageType schema = rowGroups.get(0).schema();
    var codecs =
        new CodecFactory(new PlainParquetConfiguration(), properties.getPageSizeThreshold());
    try (var writer =
        new ParquetFileWriter(
            file, schema, ParquetFileWriter.Mode.CREATE, 0, 0, null, properties)) {
      writer.start();
      for (Table table : rowGroups) {
        try (var pages =
                new ColumnChunkPageWriteStore(
                    codecs.getCompressor(codec),
                    schema,
                    properties.getAllocator(),
                    properties.getColumnIndexTruncateLength());
            ColumnWriteStore store = properties.newColumnWriteStore(schema, pages, pages)) {
          writeRows(table, store);
          writer.startBlock(table.rowCount());
          store.flush();
          pages.flushToFileWriter(writer);
          writer.endBlock();
        }
      }
      writer.end(Map.copyOf(properties.getExtraMetaData()));
    } finally {
      codecs.release();
    }
    return file;
  }

  private static void writeRows(Table table, ColumnWriteStore store) {
    List<ColumnWriter> writers =
        table.schema().getColumns().stream().map(store::getColumnWriter).toList();
    int[] slots = new int[writers.size()];
    for (int row = 0; row < table.rowCount(); row++) {
      for (int i = 0; i < slots.length; i++) {
        ColumnVector vector = table.columns().get(i);
        for (int end = vector.skipRows(slots[i], 1); slots[i] < end; slots[i]++) {
          writeSlot(vector, slots[i], writers.get(i));
        }
      }
      store.endRecord();
    }
  }

  private static void writeSlot(ColumnVector vector, int slot, ColumnWriter writer) {
    int repetition = vector.repetitionLevel(slot);
    int definition = vector.definitionLevel(slot);
    if (vector.isNull(slot)) {
      writer.writeNull(repetition, definition);
      return;
    }
    switch (vector.type().physical()) {
      case BOOLEAN -> writer.write(vector.getBoolean(slot), repetition, definition);
      case INT32 -> writer.write(vector.getInt(slot), repetition, definition);
      case INT64 -> writer.write(vector.getLong(slot), repetition, definition);
      case FLOAT -> writer.write(vector.getFloat(slot), repetition, definition);
      case DOUBLE -> writer.write(vector.getDouble(slot), repetition, definition);
      default ->
          writer.write(Binary.fromConstantByteArray(vector.getBytes(slot)), repetition, definition);
    }
  }

  /** A reader that checks page CRCs. */
  public static ParquetFileReader open(InputFile file) throws IOException {
    return ParquetFileReader.open(
        file,
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification()
            .build());
  }

  public static ParquetMetadata footer(InputFile file) throws IOException {
    try (ParquetFileReader reader = open(file)) {
      return reader.getFooter();
    }
  }

  public static Table read(InputFile file) throws IOException {
    MessageType schema = footer(file).getFileMetaData().getSchema();
    List<VectorBuilder> columns = Table.builders(schema);
    scan(file, (vector, column) -> columns.get(column).addAll(vector));
    return Table.of(schema, columns);
  }

  /**
   * Hands over each leaf's rows with its position, in vectors that are cut by their values alone.
   */
  public static void scan(InputFile file, ObjIntConsumer<ColumnVector> consumer)
      throws IOException {
    try (ParquetFileReader reader = open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      List<ColumnDescriptor> columns = schema.getColumns();
      List<VectorBuilder> builders = Table.builders(schema);
      for (PageReadStore group = reader.readNextRowGroup();
          group != null;
          group = reader.readNextRowGroup()) {
        for (int i = 0; i < columns.size(); i++) {
          var pages = group.getPageReader(columns.get(i));
          var values =
              new ColumnReaderImpl(columns.get(i), pages, new PrimitiveConverter() {}, null);
          VectorBuilder builder = builders.get(i);
          for (long left = pages.getTotalValueCount(); left > 0; left--) {
            if (builder.byteSize() > BATCH_BYTES && values.getCurrentRepetitionLevel() == 0) {
              consumer.accept(builder.view(), i);
              builder.clear();
            }
            readSlot(values, builder);
          }
          consumer.accept(builder.view(), i);
          builder.clear();
        }
      }
    }
  }

  private static void readSlot(ColumnReader reader, VectorBuilder builder) {
    int repetition = reader.getCurrentRepetitionLevel();
    if (reader.getCurrentDefinitionLevel() < builder.type().maxDefinition()) {
      builder.addNull(repetition, reader.getCurrentDefinitionLevel());
    } else {
      switch (builder.type().physical()) {
        case BOOLEAN -> builder.addBoolean(repetition, reader.getBoolean());
        case INT32 -> builder.addInt(repetition, reader.getInteger());
        case INT64 -> builder.addLong(repetition, reader.getLong());
        case FLOAT -> builder.addInt(repetition, Float.floatToRawIntBits(reader.getFloat()));
        case DOUBLE -> builder.addLong(repetition, Double.doubleToRawLongBits(reader.getDouble()));
        default -> builder.addBytes(repetition, reader.getBinary().toByteBuffer());
      }
    }
    reader.consume();
  }
}
