package dev.inlay.iceberg;

import static org.apache.iceberg.FileFormat.PARQUET;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that were added to a table as they were, and store a column in another way than it does.
 */
class ImportedTypesTest extends TableFixture {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;

  private void createWith(Type type, boolean partitioned) {
    var schema = new Schema(required(1, "id", Types.IntegerType.get()), optional(2, "v", type));
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    create(schema, (partitioned ? spec.identity("v") : spec).build(), 3);
    String mapping = NameMappingParser.toJson(MappingUtil.create(schema));
    stock.table().updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
  }

  private DataFiles.Builder write(String column, long... values) throws IOException {
    MessageType stored =
        MessageTypeParser.parseMessageType(
            "message m { required int32 id; optional %s; }".formatted(column));
    Path file = folder.resolve("imported.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(stored).build()) {
      for (int id = 0; id < values.length; id++) {
        writer.write(withValue(new SimpleGroup(stored).append("id", id), values[id]));
      }
    }
    return DataFiles.builder(stock.table().spec())
        .withPath(file.toString())
        .withFormat(PARQUET)
        .withFileSizeInBytes(Files.size(file))
        .withRecordCount(values.length);
  }

  private static Group withValue(Group row, long value) {
    int day = JULIAN_DAY_OF_1970 + (int) Math.floorDiv(value, NANOS_PER_DAY);
    return switch (row.getType().getType("v").asPrimitiveType().getPrimitiveTypeName()) {
      case INT32 -> row.append("v", (int) value);
      case INT96 -> row.append("v", new NanoTime(day, Math.floorMod(value, NANOS_PER_DAY)));
      default -> row.append("v", value);
    };
  }

  private void add(DataFiles.Builder file) {
    stock.table().newAppend().appendFile(file.build()).commit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"int96 v", "int64 v (TIMESTAMP(NANOS, false))"})
  void nanosecondsAreRoundedDownAndFilteredAsTheyAreShown(String column) throws IOException {
    createWith(Types.TimestampType.withoutZone(), false);
    add(write(column, -1, 0, 999, 1000));

    assertThat(ours.rowsWhere("v = '1970-01-01'"))
        .containsExactly("{id=1, v=1970-01-01T00:00}", "{id=2, v=1970-01-01T00:00}");
    assertThat(ours.rowsWhere("v <> '1970-01-01'"))
        .containsExactly(
            "{id=0, v=1969-12-31T23:59:59.999999}", "{id=3, v=1970-01-01T00:00:00.000001}");
    assertThat(ours.rowsWhere("v <= 'infinity' AND v > '-infinity'")).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 64})
  void anUnsignedIntegerIsReadIfItFits(int bits) throws IOException {
    createWith(bits == 32 ? Types.IntegerType.get() : Types.LongType.get(), false);
    add(write("int%d v (INTEGER(%d, false))".formatted(bits, bits), 0, 7, -1));

    assertThat(ours.rowsWhere("v > -5 AND v < 8")).containsExactly("{id=0, v=0}", "{id=1, v=7}");
    assertThatThrownBy(ours::rows).hasMessageContainingAll("column v", "does not fit");
  }

  @Test
  void aPartitionsValueOutranksAColumnWithoutAnId() throws IOException {
    createWith(Types.StringType.get(), true);
    add(write("int32 v", 5).withPartitionPath("v=five"));

    assertThat(ours.rows()).isEqualTo(stock.rows()).containsExactly("{id=0, v=five}");
    ours.convert();
    assertThat(ours.rows()).isEqualTo(stock.rows()).containsExactly("{id=0, v=five}");
  }

  @Test
  void boundsInAnotherUnitDoNotReachTheManifest() throws IOException {
    Type nanos = Types.TimestampNanoType.withoutZone();
    createWith(nanos, false);
    Map<Integer, ByteBuffer> bound = Map.of(2, Conversions.toByteBuffer(nanos, 5000L));
    add(
        write("int64 v (TIMESTAMP(MICROS, false))", 5, 5)
            .withMetrics(new Metrics(2L, null, null, null, null, bound, bound)));
    stock.deleteByEquality(row -> id(row) == 0, PARQUET, "id");

    ours.convert();

    assertThat(ours.rowsWhere("v = '1970-01-01 00:00:00.000005'")).hasSize(1);
  }
}
