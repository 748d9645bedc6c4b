package dev.inlay.iceberg;

import static org.apache.iceberg.FileFormat.AVRO;
import static org.apache.iceberg.FileFormat.PARQUET;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Batch;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.Variants;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.junit.jupiter.api.Test;

/** The parts of Iceberg's specification that random histories seldom reach. */
class ReadingTest extends TableFixture {
  private static final Types.StructType POINT =
      Types.StructType.of(optional(3, "x", Types.IntegerType.get()));
  private static final Schema NESTED =
      new Schema(required(1, "id", Types.IntegerType.get()), optional(2, "p", POINT));

  @Test
  void hiddenPartitionsRuleFilesOut() throws IOException {
    var schema =
        new Schema(
            required(1, "id", Types.LongType.get()),
            required(2, "at", Types.TimestampType.withoutZone()),
            required(3, "fine", Types.TimestampNanoType.withoutZone()),
            required(4, "price", Types.DecimalType.of(30, 2)));
    create(schema, PartitionSpec.builderFor(schema).hour("at").bucket("id", 3).build(), 3);
    stock.table().updateProperties().set("write.metadata.metrics.column.at", "none").commit();
    List<Record> rows = new ArrayList<>();
    for (long id = 0; id < 60; id++) {
      LocalDateTime at = LocalDateTime.of(2026, 1, 1, 0, 0).plusMinutes(2 * id);
      rows.add(stock.row(id, at, at.plusNanos(1), BigDecimal.valueOf(-id, 2)));
    }
    stock.append(rows, PARQUET);

    assertThat(ours.open().files()).hasSize(6);
    assertThat(ours.scanned("id = 31").filesRead()).isOne();
    for (String half :
        List.of("at < '2026-01-01 01:00:00'", "fine > '2026-01-01 01:00:00'", "price > -0.30")) {
      TableScan scan = ours.scanned(half);
      assertThat(scan.filesRead()).as(half).isEqualTo(3);
      assertThat(scan.stats().rows()).as(half).isEqualTo(30);
    }
    assertThat(ours.rowsWhere("at < 'infinity' AND id > -9223372036854775807")).hasSize(60);
  }

  @Test
  void anOlderSnapshotIsFilteredByTheNamesThatItHad() throws IOException {
    var schema =
        new Schema(
            required(1, "a", Types.IntegerType.get()), required(2, "b", Types.IntegerType.get()));
    create(schema, PartitionSpec.unpartitioned(), 2);
    stock.append(stock.row(1, 2));
    stock.table().updateSchema().renameColumn("a", "b").renameColumn("b", "a").commit();
    Table then = ours.open(ours.find().history().get(0).id());

    assertThat(Rows.of(then, then.scan().where("a = 1"))).containsExactly("{a=1, b=2}");
    assertThat(ours.rowsWhere("a = 2")).containsExactly("{b=1, a=2}");
  }

  private void createNested(int version) throws IOException {
    create(NESTED, PartitionSpec.unpartitioned(), version);
    Record empty = GenericRecord.create(POINT);
    stock.append(stock.row(0, null), stock.row(1, empty), stock.row(2, empty.copy("x", 5)));
  }

  @Test
  void aDefaultInAStructHoldsWhereTheStructIs() throws IOException {
    createNested(3);
    stock
        .table()
        .updateSchema()
        .addColumn("p", "y", Types.IntegerType.get(), null, Literal.of(7))
        .commit();

    assertThat(ours.rowsWhere("p.y = 7"))
        .containsExactly("{id=1, p={x=null, y=7}}", "{id=2, p={x=5, y=7}}");
    assertThat(ours.rowsWhere("p.y IS NULL OR p.x = 5"))
        .containsExactly("{id=0, p=null}", "{id=2, p={x=5, y=7}}");
    assertThat(ours.scanned("p.y = 8").stats().rows()).isZero();
  }

  @Test
  void anEqualityDeleteTellsANullFieldFromANullStruct() throws IOException {
    createNested(2);
    stock.deleteByEquality(row -> Rows.text(row).equals("{p={x=null}}"), PARQUET, "p.x");
    assertThat(ours.rows())
        .isEqualTo(stock.rows())
        .containsExactly("{id=0, p=null}", "{id=2, p={x=5}}");

    stock.deleteByEquality(row -> Rows.text(row).equals("{p={x=5}}"), AVRO, "p.x");
    assertThat(ours.rows()).containsExactly("{id=0, p=null}");
  }

  @Test
  void anEqualityDeleteInAvroComparesFixedBytesAndTimes() throws IOException {
    var schema =
        new Schema(
            required(1, "key", Types.FixedType.ofLength(2)),
            required(2, "at", Types.TimestampNanoType.withZone()));
    create(schema, PartitionSpec.unpartitioned(), 3);
    OffsetDateTime at = OffsetDateTime.parse("1969-12-31T23:59:59.999999999Z");
    stock.append(stock.row(new byte[] {0, 1}, at), stock.row(new byte[] {4, 1}, at));
    stock.deleteByEquality(row -> Rows.text(row).contains("key=0001"), AVRO, "key", "at");

    assertThat(ours.rows()).containsExactly("{key=0401, at=" + at + "}");
  }

  @Test
  void anEqualityDeleteOutlivesItsColumn() throws IOException {
    create(SIMPLE, PartitionSpec.unpartitioned(), 2);
    append(0, 4);
    stock.deleteByEquality(row -> row.getField("kind").equals("a"), PARQUET, "kind");
    stock.table().updateSchema().deleteColumn("kind").commit();
    stock.table().updateSchema().addColumn("kind", Types.DateType.get()).commit();

    assertThat(ours.rows()).containsExactly("{id=1, kind=null}", "{id=3, kind=null}");
    ours.convert();
    assertThat(stock.rows()).containsExactly("{id=1, kind=null}", "{id=3, kind=null}");
  }

  @Test
  void rowsAreNumberedWithoutTheDeletedOnes() throws IOException {
    createSimple(3);
    append(100, 400);
    stock.deleteByPosition(row -> id(row) % 3 == 0 || (id(row) > 120 && id(row) < 290), PARQUET);
    Table table = ours.open();
    List<Long> numbers = new ArrayList<>();

    try (TableScan scan = table.scan().batchRows(7).build()) {
      for (Batch batch; (batch = scan.next()) != null; ) {
        assertThat(batch.rowCount()).isPositive();
        IntStream.range(0, batch.rowCount()).mapToObj(batch::rowNumber).forEach(numbers::add);
      }
    }

    long[] all = LongStream.range(0, stock.rows().size()).toArray();
    assertThat(numbers.stream().mapToLong(Long::longValue).toArray()).isEqualTo(all);
    assertThat(Rows.of(table, table.scan().rows(all))).isEqualTo(Rows.of(table));
  }

  @Test
  void aColumnMadeRequiredFailsOnlyForALiveNull() throws IOException {
    create(SIMPLE, PartitionSpec.unpartitioned(), 2);
    stock.append(stock.row(0, null), stock.row(1, "b"));
    stock.table().updateSchema().allowIncompatibleChanges().requireColumn("kind").commit();
    assertThatThrownBy(ours::rows).hasMessageContainingAll("column kind", "requires a value");

    stock.deleteByEquality(row -> id(row) == 0, PARQUET, "id");
    assertThat(ours.rows()).containsExactly("{id=1, kind=b}");
  }

  @Test
  void aShreddedVariantIsConvertedButNotRead() throws IOException {
    var schema =
        new Schema(
            required(1, "id", Types.IntegerType.get()), optional(2, "v", Types.VariantType.get()));
    create(schema, PartitionSpec.unpartitioned(), 3);
    DataWriter<Record> writer =
        Parquet.writeData(stock.table().io().newOutputFile(root + "/data/shredded.parquet"))
            .forTable(stock.table())
            .variantShreddingFunc(
                (id, name) ->
                    org.apache.parquet.schema.Types.optional(PrimitiveTypeName.INT32)
                        .named("typed_value"))
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      IntStream.range(0, 3)
          .forEach(
              id ->
                  writer.write(
                      stock.row(id, Variant.of(Variants.emptyMetadata(), Variants.of(id + 40)))));
    }
    stock.table().newAppend().appendFile(writer.toDataFile()).commit();
    stock.deleteByEquality(row -> id(row) == 0, PARQUET, "id");

    ours.convert();

    stock.table().refresh();
    assertThat(stock.read(schema))
        .map(row -> ((Variant) row.getField("v")).value().asPrimitive().get().toString())
        .containsExactly("41", "42");
    Table table = ours.open();
    assertThat(Rows.of(table, table.scan().columns("id"))).hasSize(2);
    assertThatThrownBy(ours::rows).hasMessageContaining("shreds this variant");
  }

  @Test
  void geometriesAreReadAndKeepTheirBox() throws IOException {
    var schema =
        new Schema(
            required(1, "id", Types.IntegerType.get()),
            optional(2, "g", Types.GeometryType.crs84()));
    create(schema, PartitionSpec.unpartitioned(), 3);
    // The point (1, 2) in well-known binary.
    ByteBuffer point = ByteBuffer.allocate(21).put((byte) 0).putInt(1).putDouble(1).putDouble(2);
    stock.append(stock.row(0, point.flip()), stock.row(1));
    stock.deleteByEquality(row -> id(row) == 1, PARQUET, "id");
    ByteBuffer corner = stock.tasks().get(0).file().lowerBounds().get(2);

    ours.convert();

    assertThat(ours.rows()).isEqualTo(stock.rows()).hasSize(1);
    assertThat(stock.tasks().get(0).file().lowerBounds().get(2)).isNotNull().isEqualTo(corner);
  }

  @Test
  void variantsAndUnknownsAreRead() throws IOException {
    var schema =
        new Schema(
            required(1, "id", Types.IntegerType.get()),
            optional(2, "v", Types.VariantType.get()),
            optional(3, "u", Types.UnknownType.get()));
    create(schema, PartitionSpec.unpartitioned(), 3);
    stock.append(
        stock.row(0, Variant.of(Variants.emptyMetadata(), Variants.of(true))),
        stock.row(1),
        stock.row(2));
    stock.deleteByEquality(row -> id(row) == 2, PARQUET, "id");
    String[] rows = {"{id=0, v={metadata=010000, value=04}, u=null}", "{id=1, v=null, u=null}"};

    assertThat(ours.rows()).containsExactly(rows);
    ours.convert();
    assertThat(ours.rows()).containsExactly(rows);
    assertThat(stock.rows()).hasSize(2);
  }

  /**
   * A file as Hive leaves them: no ids, a list of two levels, and its partition's value missing.
   */
  private void importFile(int version) throws IOException {
    var schema =
        new Schema(
            optional(1, "id", Types.LongType.get()),
            optional(2, "at", Types.TimestampType.withoutZone()),
            optional(3, "tags", Types.ListType.ofOptional(6, Types.StringType.get())),
            optional(4, "odd", Types.IntegerType.get()),
            optional(5, "day", Types.DateType.get()));
    create(schema, PartitionSpec.builderFor(schema).identity("day").build(), version);
    MessageType stored =
        MessageTypeParser.parseMessageType(
            """
            message hive {
              required int32 id; optional int64 at (TIMESTAMP(MILLIS, false)); optional int32 unmapped;
              optional group tags (LIST) { repeated binary array (STRING); }
            }
            """);
    Path file = folder.resolve("imported.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(stored).build()) {
      for (int id = 0; id < 3; id++) {
        Group row = new SimpleGroup(stored).append("id", id).append("at", 1000L * id);
        row.addGroup("tags").append("array", "t" + id);
        writer.write(row);
      }
    }
    stock
        .table()
        .newAppend()
        .appendFile(
            DataFiles.builder(stock.table().spec())
                .withPath(file.toString())
                .withFormat(FileFormat.PARQUET)
                .withPartitionPath("day=" + LocalDate.EPOCH.minusDays(1))
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(3)
                .build())
        .commit();
  }

  @Test
  void aFileWithoutIdsIsReadByTheNameMappingAndGetsIdsWithItsLineage() throws IOException {
    importFile(3);
    assertThatThrownBy(ours::rows).hasMessageContaining(TableProperties.DEFAULT_NAME_MAPPING);
    String mapping = NameMappingParser.toJson(MappingUtil.create(stock.table().schema()));
    stock.table().updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    stock.table().updateSchema().renameColumn("id", "key").commit();
    String last = "{key=2, at=1970-01-01T00:00:02, tags=[t2], odd=null, day=1969-12-31}";

    assertThat(ours.rowsWhere("at > '1970-01-01 00:00:01.5' AND day < '1970-01-01'"))
        .containsExactly(last);
    ours.convert();
    assertThat(ours.rows()).hasSize(3).contains(last);
    assertThat(stock.read(stock.table().schema().select("key", "day")))
        .map(Rows::text)
        .contains("{key=2, day=1969-12-31}");
  }

  @Test
  void aBoundOfTheWrongWidthIsNamed() throws IOException {
    createSimple(2);
    var file = stock.tasks().get(0).file();
    var bounds = Map.of(1, ByteBuffer.allocate(2));
    var metrics = new Metrics(50L, null, null, null, null, bounds, bounds);
    var damaged = DataFiles.builder(BY_KIND).copy(file).withMetrics(metrics).build();
    stock.table().newDelete().deleteFile(file).commit();
    stock.table().newAppend().appendFile(damaged).commit();

    assertThat(ours.rows()).hasSize(100);
    assertThatThrownBy(() -> ours.rowsWhere("id > 5"))
        .hasMessageContainingAll("the table", "a bound in its manifests has too few bytes");
  }

  @Test
  void aColumnOfAnotherTypeFailsOnlyTheScansThatNeedIt() throws IOException {
    importFile(2);
    String mapping =
        "[{\"field-id\": 1, \"names\": [\"id\"]}, {\"field-id\": 4, \"names\": [\"at\"]}]";
    stock.table().updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    Table table = ours.open();

    assertThat(Rows.of(table, table.scan().columns("id"))).hasSize(3);
    assertThatThrownBy(ours::rows)
        .hasMessageContainingAll("imported.parquet", "column odd", "int32 in the table");
  }
}
