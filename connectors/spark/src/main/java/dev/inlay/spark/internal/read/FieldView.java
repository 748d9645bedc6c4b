package dev.inlay.spark.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.Batch;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Shows one top-level field of each batch to Spark. */
@FunctionalInterface
public interface FieldView {
  /** Each row's position in its file. */
  FieldView ROW_NUMBERS =
      batch -> {
        var numbers = new OnHeapColumnVector(batch.rowCount(), DataTypes.LongType);
        for (int row = 0; row < batch.rowCount(); row++) {
          numbers.putLong(row, batch.rowNumber(row));
        }
        return numbers;
      };

  ColumnVector read(Batch batch) throws CorruptDataException;
}
