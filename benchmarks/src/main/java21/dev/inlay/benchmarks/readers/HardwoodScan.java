package dev.inlay.benchmarks.readers;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.Validity;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Hardwood's batch column reader, with one worker thread. */
final class HardwoodScan implements FullScan {
  private final HardwoodContext context = HardwoodContext.create(1);

  /** Keeps the JIT from dropping the reads. */
  volatile @Nullable Object sink;

  @Override
  public void scan(Path file, @Nullable Checksum checksum) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(InputFile.of(file), context)) {
      for (ColumnSchema schema : reader.getFileSchema().getColumns()) {
        try (ColumnReader column = reader.columnReader(schema.columnIndex())) {
          while (column.nextBatch()) {
            Object values = values(column);
            sink = values;
            if (checksum != null) {
              digest(column, values, checksum);
            }
          }
        }
      }
    }
  }

  private static Object values(ColumnReader column) {
    return switch (column.getColumnSchema().type()) {
      case BOOLEAN -> column.getBooleans();
      case INT32 -> column.getInts();
      case INT64 -> column.getLongs();
      case FLOAT -> column.getFloats();
      case DOUBLE -> column.getDoubles();
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> column.getBinaryValues();
    };
  }

  private static void digest(ColumnReader column, Object values, Checksum checksum) {
    int index = column.getColumnSchema().columnIndex();
    Validity validity = column.getLeafValidity();
    int[] offsets = values instanceof byte[] ? column.getBinaryOffsets() : new int[0];
    for (int slot = 0; slot < column.getValueCount(); slot++) {
      if (validity.isNotNull(slot)) {
        switch (values) {
          case boolean[] booleans -> checksum.add(index, booleans[slot] ? 1 : 0);
          case int[] ints -> checksum.add(index, ints[slot]);
          case long[] longs -> checksum.add(index, longs[slot]);
          case float[] floats -> checksum.add(index, Float.floatToRawIntBits(floats[slot]));
          case double[] doubles -> checksum.add(index, Double.doubleToRawLongBits(doubles[slot]));
          default ->
              checksum.add(
                  index, (byte[]) values, offsets[slot], offsets[slot + 1] - offsets[slot]);
        }
      }
    }
  }
}
