package dev.inlay.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.io.TempDir;

/** A Hadoop table in a folder of its own. */
abstract class TableFixture {
  static final Schema SIMPLE =
      new Schema(
          required(1, "id", Types.IntegerType.get()), optional(2, "kind", Types.StringType.get()));
  static final PartitionSpec BY_KIND = PartitionSpec.builderFor(SIMPLE).identity("kind").build();

  @TempDir Path folder;
  Path root;
  Stock stock;
  Ours ours;

  void create(Schema schema, PartitionSpec spec, int version) {
    root = folder.resolve("the table");
    Map<String, String> properties = Map.of("format-version", Integer.toString(version));
    stock =
        new Stock(
            new HadoopTables(new Configuration())
                .create(schema, spec, properties, root.toString()));
    ours = new Ours(stock);
  }

  /** The ids from 0 to 99: the even ones of kind a, and the odd ones of kind b. */
  void createSimple(int version) throws IOException {
    create(SIMPLE, BY_KIND, version);
    append(0, 100);
  }

  void append(int from, int to) throws IOException {
    List<Record> rows =
        IntStream.range(from, to).mapToObj(id -> stock.row(id, id % 2 == 0 ? "a" : "b")).toList();
    stock.append(rows, FileFormat.PARQUET);
  }

  static int id(Record row) {
    return (Integer) row.getField("id");
  }

  /** The names of the files that conversions have left, committed or not. */
  List<Path> written() throws IOException {
    try (Stream<Path> all = Files.walk(root.resolve("data"))) {
      return all.filter(file -> file.getFileName().toString().contains("inlay-")).toList();
    }
  }
}
