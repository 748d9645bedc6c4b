package dev.inlay.benchmarks.readers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** parquet-java's fastest public path: {@code ColumnReader}, with no records and no copies. */
public final class ParquetJavaScan implements FullScan {
  /** Built once, so that a small file's scan is not charged for loading Hadoop's settings. */
  private final ParquetReadOptions options = ParquetReadOptions.builder().build();

  /** Keeps the JIT from dropping the reads. */
  volatile long sink;

  @Override
  public void scan(Path file, @Nullable Checksum checksum) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      FileMetaData metadata = reader.getFileMetaData();
      MessageType schema = metadata.getSchema();
      List<ColumnDescriptor> columns = schema.getColumns();
      var converter = new DummyRecordConverter(schema).getRootConverter();
      for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
        var store = new ColumnReadStoreImpl(pages, converter, schema, metadata.getCreatedBy());
        for (int index = 0; index < columns.size(); index++) {
          ColumnDescriptor column = columns.get(index);
          long slots = pages.getPageReader(column).getTotalValueCount();
          if (checksum == null) {
            sink = read(store.getColumnReader(column), slots);
          } else {
            digest(store.getColumnReader(column), slots, index, checksum);
          }
        }
        pages.close();
      }
    }
  }

  private static long read(ColumnReader column, long slots) {
    PrimitiveTypeName type = column.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
    int defined = column.getDescriptor().getMaxDefinitionLevel();
    long sum = 0;
    for (long slot = 0; slot < slots; slot++) {
      if (column.getCurrentDefinitionLevel() == defined) {
        sum += number(column, type);
      }
      column.consume();
    }
    return sum;
  }

  private static void digest(ColumnReader column, long slots, int index, Checksum checksum) {
    PrimitiveTypeName type = column.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
    for (long slot = 0; slot < slots; slot++) {
      if (column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()) {
        if (type.javaType.isPrimitive()) {
          checksum.add(index, number(column, type));
        } else {
          checksum.add(index, column.getBinary().getBytes());
        }
      }
      column.consume();
    }
  }

  private static long number(ColumnReader column, PrimitiveTypeName type) {
    return switch (type) {
      case BOOLEAN -> column.getBoolean() ? 1 : 0;
      case INT32 -> column.getInteger();
      case INT64 -> column.getLong();
      case FLOAT -> Float.floatToRawIntBits(column.getFloat());
      case DOUBLE -> Double.doubleToRawLongBits(column.getDouble());
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> column.getBinary().length();
    };
  }
}
