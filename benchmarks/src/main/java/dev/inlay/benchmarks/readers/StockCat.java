package dev.inlay.benchmarks.readers;

import java.io.IOException;
import java.util.StringJoiner;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.schema.PrimitiveType;

/** The shortest program that prints the first rows of lineitem with parquet-java. */
public final class StockCat {
  private StockCat() {}

  /** Takes a file and a number of rows. */
  public static void main(String[] arguments) throws IOException {
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new Path(arguments[0])).build()) {
      for (int left = Integer.parseInt(arguments[1]); left > 0; left--) {
        Group row = reader.read();
        var line = new StringJoiner(",");
        for (int field = 0; field < row.getType().getFieldCount(); field++) {
          line.add(text(row, field));
        }
        System.out.println(line);
      }
    }
  }

  private static String text(Group row, int field) {
    PrimitiveType type = row.getType().getType(field).asPrimitiveType();
    return switch (type.getPrimitiveTypeName()) {
      case INT32 -> type.stringifier().stringify(row.getInteger(field, 0));
      case INT64 -> type.stringifier().stringify(row.getLong(field, 0));
      default -> row.getString(field, 0);
    };
  }
}
