package dev.inlay.benchmarks.readers;

import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Consumes Arrow batches of the types that lineitem has. */
public final class ArrowBatches {
  private ArrowBatches() {}

  /** Loads every batch, closes the reader and returns the number of rows. */
  public static long drain(ArrowReader reader, @Nullable Checksum checksum) throws IOException {
    try (reader) {
      long rows = 0;
      while (reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
        List<FieldVector> vectors = reader.getVectorSchemaRoot().getFieldVectors();
        for (int column = 0; checksum != null && column < vectors.size(); column++) {
          digest(vectors.get(column), column, checksum);
        }
      }
      return rows;
    }
  }

  private static void digest(FieldVector vector, int column, Checksum checksum) {
    for (int row = 0; row < vector.getValueCount(); row++) {
      if (vector.isNull(row)) {
        continue;
      }
      if (vector instanceof BaseIntVector integers) {
        checksum.add(column, integers.getValueAsLong(row));
      } else if (vector instanceof DateDayVector dates) {
        checksum.add(column, dates.get(row));
      } else if (vector instanceof DecimalVector decimals) {
        long offset = (long) row * DecimalVector.TYPE_WIDTH;
        checksum.add(column, decimals.getDataBuffer().getLong(offset));
      } else if (vector instanceof VariableWidthFieldVector strings) {
        checksum.add(column, strings.get(row));
      } else {
        throw new IllegalArgumentException("no checksum is defined for " + vector.getField());
      }
    }
  }
}
