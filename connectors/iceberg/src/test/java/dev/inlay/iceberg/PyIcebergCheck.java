package dev.inlay.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * For {@code .ci/steps/72-iceberg.sh}: leaves converted tables with random histories for PyIceberg,
 * each beside a table without a history that has the same rows.
 */
class PyIcebergCheck {
  @ParameterizedTest
  @CsvSource({"2, 11", "3, 12", "3, 13"})
  void writesTables(int version, int seed) throws Exception {
    Path folder = Path.of(System.getProperty("inlay.iceberg.folder"));
    try (var warehouse = new Warehouse(Warehouse.Kind.HADOOP, folder)) {
      Stock converted =
          new RandomHistoryTest().run(warehouse, Warehouse.Kind.HADOOP, version, seed);
      Schema schema = converted.table().schema();
      Stock plain =
          warehouse.create("plain.t" + seed, schema, PartitionSpec.unpartitioned(), version);
      plain.append(converted.read(schema), FileFormat.PARQUET);
      assertThat(plain.rows()).isNotEmpty().isEqualTo(converted.rows());
    }
  }
}
