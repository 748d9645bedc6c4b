package dev.inlay.adbc;

import dev.inlay.arrow.InlayArrowReader;
import dev.inlay.duckdb.SqlColumn;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Decides whether a new file's columns mean what a table's columns mean. */
record AppendCheck(FolderViews views, ReadOptions options, BufferAllocator allocator) {
  void require(Location table, FileSet data, Location file)
      throws AdbcException, IOException, SQLException {
    List<SqlColumn> expected = views.columns(table);
    List<SqlColumn> found = views.columns(file);
    if (!found.equals(expected)) {
      throw mismatch(table, "has the columns %s; the batch has %s".formatted(expected, found));
    }
    // One SQL type can stand for Parquet types that cannot share a column.
    try {
      Table.of(List.of(data, FileSet.list(file)), options);
    } catch (IOException conflict) {
      throw mismatch(table, "cannot take the batch: " + conflict.getMessage());
    }
    Map<List<String>, ArrowType> counts = counts(file);
    for (FileSet.Member member : counts.isEmpty() ? List.<FileSet.Member>of() : data.members()) {
      for (var stored : counts(member.location()).entrySet()) {
        ArrowType given = counts.get(stored.getKey());
        if (given != null && !given.equals(stored.getValue())) {
          throw mismatch(
              table,
              "has %s in the column %s; the batch has %s"
                  .formatted(stored.getValue(), String.join(".", stored.getKey()), given));
        }
      }
    }
  }

  /** The types of the 64-bit integers and durations, which Parquet and SQL cannot tell apart. */
  private Map<List<String>, ArrowType> counts(Location file) throws IOException {
    try (var reader =
        InlayArrowReader.builder(file.inputFile())
            .options(options)
            .keepCategoricals(false)
            .build(allocator)) {
      var counts = new HashMap<List<String>, ArrowType>();
      for (Field field : reader.getVectorSchemaRoot().getSchema().getFields()) {
        collect(field, List.of(StoredTable.key(field.getName())), counts);
      }
      return counts;
    }
  }

  private static void collect(Field field, List<String> path, Map<List<String>, ArrowType> counts) {
    ArrowType type = field.getType();
    if (type instanceof ArrowType.Duration || type.equals(new ArrowType.Int(64, true))) {
      counts.put(path, type);
    }
    List<Field> children = field.getChildren();
    for (Field child : children) {
      // Writers differ in what they call a list's element.
      var below = new ArrayList<>(path);
      below.add(type instanceof ArrowType.Struct ? StoredTable.key(child.getName()) : "element");
      collect(child, below, counts);
    }
  }

  private static AdbcException mismatch(Location table, String problem) {
    return Errors.of(AdbcStatusCode.ALREADY_EXISTS, "table " + table.name() + " " + problem);
  }
}
