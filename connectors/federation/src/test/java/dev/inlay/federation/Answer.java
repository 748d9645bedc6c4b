package dev.inlay.federation;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A result as text: its columns' names and types, and its rows. */
record Answer(List<String> columns, List<String> rows) {
  static Answer of(FederatedQuery query) throws SQLException, IOException {
    try (var allocator = new RootAllocator();
        ArrowReader batches = query.execute(allocator)) {
      return of(batches);
    }
  }

  static Answer of(ArrowReader batches) throws IOException {
    VectorSchemaRoot batch = batches.getVectorSchemaRoot();
    var rows = new ArrayList<String>();
    while (batches.loadNextBatch()) {
      for (int row = 0; row < batch.getRowCount(); row++) {
        var line = new StringJoiner("|");
        for (FieldVector column : batch.getFieldVectors()) {
          line.add(text(column, row));
        }
        rows.add(line.toString());
      }
    }
    return new Answer(
        batch.getSchema().getFields().stream().map(f -> f.getName() + " " + f.getType()).toList(),
        rows);
  }

  private static String text(FieldVector column, int row) {
    if (column.isNull(row)) {
      return "<null>";
    } else if (column instanceof TimeStampVector moments) {
      return Long.toString(moments.get(row));
    }
    Object value = column.getObject(row);
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
  }

  Answer sorted() {
    return new Answer(columns, rows.stream().sorted().toList());
  }
}
