package dev.inlay.cli;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;

/**
 * An Iceberg table of two imported copies of the sample, in the partitions {@code copy=1} and
 * {@code copy=2}. After the tag {@code whole}, the second loses its first rows, and {@code place}
 * is renamed to {@code town}.
 */
public final class IcebergSample {
  public static final int DELETED = 100;

  private static final int ROWS = 14_600;
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "day", Types.DateType.get()),
          optional(2, "place", Types.StringType.get()),
          optional(3, "sunrise", Types.TimestampType.withZone()),
          optional(4, "noon_elevation", Types.DoubleType.get()),
          optional(5, "copy", Types.IntegerType.get()));

  private IcebergSample() {}

  /** Takes the sample and the table's folder. */
  public static void main(String[] arguments) throws IOException {
    create(Path.of(arguments[0]), Path.of(arguments[1]));
  }

  public static Table empty(Path folder) {
    Map<String, String> properties =
        Map.of(
            TableProperties.FORMAT_VERSION,
            "3",
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(SCHEMA)));
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("copy").build();
    return new HadoopTables(new Configuration())
        .create(SCHEMA, spec, properties, folder.toString());
  }

  public static Table create(Path sample, Path folder) throws IOException {
    Table table = empty(folder);
    DataFile second = copy(sample, table, 2);
    table.newAppend().appendFile(copy(sample, table, 1)).appendFile(second).commit();
    table.manageSnapshots().createTag("whole", table.currentSnapshot().snapshotId()).commit();
    var files = OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build();
    var deletes = new BaseDVFileWriter(files, path -> null);
    try (deletes) {
      for (int row = 0; row < DELETED; row++) {
        deletes.delete(second.location(), row, table.spec(), second.partition());
      }
    }
    table.newRowDelta().addDeletes(deletes.result().deleteFiles().get(0)).commit();
    table.updateSchema().renameColumn("place", "town").commit();
    return table;
  }

  private static DataFile copy(Path sample, Table table, int number) throws IOException {
    Path folder = Files.createDirectories(Path.of(table.location(), "data", "copy=" + number));
    Path file = Files.copy(sample, folder.resolve("imported.parquet"));
    return DataFiles.builder(table.spec())
        .withPath(file.toString())
        .withPartitionPath("copy=" + number)
        .withFileSizeInBytes(Files.size(file))
        .withRecordCount(ROWS)
        .build();
  }
}
