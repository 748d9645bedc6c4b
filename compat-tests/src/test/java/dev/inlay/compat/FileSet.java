package dev.inlay.compat;

import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.ZSTD;

import dev.inlay.compat.readers.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** One table under one codec, written in its {@link #variants}: a section of the matrix. */
record FileSet(String title, Table table, CompressionCodecName codec, List<Operation> operations) {
  /** Three row groups, the last one short. */
  static final int ROWS = Variant.ROW_GROUP_ROWS * 5 / 2;

  private static final int FOLDER_PARTS = 3;
  private static final int PART_ROWS = Variant.ROW_GROUP_ROWS + 10;
  private static final List<Operation> EVERYTHING = List.of(Operation.values());
  private static final List<Operation> WHOLE_FILE = List.of(Operation.READ, Operation.COUNT);

  /** Every reader gets all of this right on the stock file, or its adapter is at fault. */
  static final FileSet BASELINE =
      new FileSet("Common types, Snappy", Tables.TYPES, SNAPPY, EVERYTHING);

  /** Its lean file has copies of some columns, and of those in only some row groups. */
  static final FileSet UNEVEN =
      new FileSet("Uneven columns, Snappy", Tables.UNEVEN, SNAPPY, EVERYTHING);

  static final List<FileSet> ALL =
      List.of(
          BASELINE,
          new FileSet("Common types, Zstandard", Tables.TYPES, ZSTD, EVERYTHING),
          UNEVEN,
          new FileSet("Newer logical types, Snappy", Tables.NEWER_TYPES, SNAPPY, WHOLE_FILE),
          new FileSet("Every encoding, Snappy", Tables.ENCODINGS, SNAPPY, WHOLE_FILE),
          new FileSet(
              "Foreign records",
              Tables.RECORDS,
              SNAPPY,
              List.of(
                  Operation.READ,
                  Operation.COUNT,
                  Operation.PROJECT_EMBEDDED,
                  Operation.FILTER_EMBEDDED)));

  List<Variant> variants() {
    return table.equals(Tables.RECORDS)
        ? List.of(Variant.STOCK, Variant.WRAPPED, Variant.SIDECAR)
        : Variant.ENCODED;
  }

  Path file(Variant variant) {
    return Matrix.FILES.resolve(name(variant) + ".parquet");
  }

  Path folder(Variant variant) {
    return Matrix.FILES.resolve(name(variant));
  }

  String name(Variant variant) {
    return (table.name() + "-" + codec + "-" + variant).toLowerCase(Locale.ROOT);
  }

  /** A folder starts with a stock file, as one does whose writer has moved to Inlay. */
  void write(Variant variant) throws IOException {
    variant.write(table, codec, table.rows(0, ROWS), file(variant));
    if (operations.contains(Operation.READ_FOLDER)) {
      Path folder = Files.createDirectory(folder(variant));
      for (int part = 0; part < FOLDER_PARTS; part++) {
        Path file = folder.resolve("part-" + part + ".parquet");
        (part == 0 ? Variant.STOCK : variant)
            .write(table, codec, table.rows(part * PART_ROWS, PART_ROWS), file);
      }
    }
  }

  int rowCount(Operation operation) {
    return operation.onFolder() ? FOLDER_PARTS * PART_ROWS : ROWS;
  }

  /** The table cut down to the operation's columns. */
  Table projection(Operation operation) {
    return operation.columns().isEmpty() ? table : table.keepColumns(operation.columns()::contains);
  }

  /** What a read must return, from the data's definition and not from any file. */
  List<Group> expectedRows(Operation operation) {
    Task.Filter filter = operation.filter();
    return projection(operation).rows(0, rowCount(operation)).stream()
        .filter(row -> filter == null || row.getLong(filter.column(), 0) >= filter.atLeast())
        .toList();
  }
}
