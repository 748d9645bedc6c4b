package dev.inlay.spark.internal.iceberg;

import dev.inlay.spark.internal.read.FieldView;
import org.apache.iceberg.spark.data.vectorized.DeletedColumnVector;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Iceberg's metadata columns that differ from row to row. */
final class MetadataViews {
  /** Iceberg marks the deleted rows afterwards, if the vector is of its own class. */
  static final FieldView NOT_DELETED =
      batch -> {
        var marks = new DeletedColumnVector(Types.BooleanType.get());
        marks.setValue(new boolean[batch.rowCount()]);
        return marks;
      };

  private MetadataViews() {}

  /** A row's written value, or else the file's: {@code first}, plus a step for each position. */
  static FieldView inherited(FieldView written, long first, int step) {
    return batch -> {
      ColumnVector own = written.read(batch);
      var values = new OnHeapColumnVector(batch.rowCount(), DataTypes.LongType);
      for (int row = 0; row < batch.rowCount(); row++) {
        values.putLong(
            row, own.isNullAt(row) ? first + step * batch.rowNumber(row) : own.getLong(row));
      }
      return values;
    };
  }
}
