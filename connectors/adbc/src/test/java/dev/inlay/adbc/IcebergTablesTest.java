package dev.inlay.adbc;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** An Iceberg table among a folder's tables. */
class IcebergTablesTest extends DriverFixture {
  private static final Schema SCHEMA = new Schema(optional(1, "n", Types.IntegerType.get()));

  @Test
  void eachQuerySeesTheLatestCommit() throws Exception {
    String names = NameMappingParser.toJson(MappingUtil.create(SCHEMA));
    Table table =
        new HadoopTables(new Configuration())
            .create(
                SCHEMA,
                PartitionSpec.unpartitioned(),
                Map.of(TableProperties.DEFAULT_NAME_MAPPING, names),
                folder.resolve("ice").toString());
    DataFile first = file(1);
    table.newAppend().appendFile(first).appendFile(file(2)).commit();
    assertThat(query("SELECT n FROM ice ORDER BY n")).containsExactly("1", "2");

    table.updateSchema().renameColumn("n", "m").commit();
    table.newDelete().deleteFile(first).commit();

    assertThat(query("SELECT m FROM ice")).containsExactly("2");
  }

  private DataFile file(int value) throws Exception {
    Path file = parquet("ice/data/" + value + ".parquet", "SELECT " + value + " AS n");
    return DataFiles.builder(PartitionSpec.unpartitioned())
        .withPath(file.toString())
        .withFileSizeInBytes(Files.size(file))
        .withRecordCount(1)
        .build();
  }
}
