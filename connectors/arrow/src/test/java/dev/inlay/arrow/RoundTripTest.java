package dev.inlay.arrow;

import static dev.inlay.arrow.Batches.COMPACT;
import static dev.inlay.arrow.Batches.INT;
import static dev.inlay.arrow.Batches.TEXT;
import static dev.inlay.arrow.Batches.map;
import static dev.inlay.arrow.Batches.optional;
import static dev.inlay.arrow.Batches.random;
import static dev.inlay.arrow.Batches.required;
import static dev.inlay.arrow.Batches.rows;
import static dev.inlay.arrow.Batches.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampSecVector;
import org.apache.arrow.vector.UuidVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private static final ArrowType LIST = new ArrowType.List();
  private static final ArrowType STRUCT = new ArrowType.Struct();

  private final BufferAllocator allocator = new RootAllocator();
  @TempDir Path folder;

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void flatTypesComeBackWithTheirValues(Layout layout) throws IOException {
    var types = new ArrayList<>(List.of(TEXT, new ArrowType.Binary(), new ArrowType.Bool()));
    for (int bits = 8; bits <= 64; bits *= 2) {
      types.addAll(List.of(new ArrowType.Int(bits, true), new ArrowType.Int(bits, false)));
    }
    for (var precision : FloatingPointPrecision.values()) {
      types.add(new ArrowType.FloatingPoint(precision));
    }
    for (int digits : new int[] {2, 9, 10, 18, 19, 38, 39, 76}) {
      types.add(new ArrowType.Decimal(digits, 2, digits > 38 ? 256 : 128));
    }
    for (var unit : List.of(TimeUnit.MILLISECOND, TimeUnit.MICROSECOND, TimeUnit.NANOSECOND)) {
      for (String zone : Arrays.asList(null, "UTC", "Asia/Kathmandu")) {
        types.add(new ArrowType.Timestamp(unit, zone));
      }
      types.add(new ArrowType.Time(unit, unit == TimeUnit.MILLISECOND ? 32 : 64));
      types.add(new ArrowType.Duration(unit));
    }
    types.add(new ArrowType.Date(DateUnit.DAY));
    types.add(new ArrowType.FixedSizeBinary(5));
    types.add(new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO));
    var fields = new ArrayList<>(List.of(optional("nothing", new ArrowType.Null())));
    for (ArrowType type : types) {
      fields.add(optional("optional " + type, type));
      fields.add(required("required " + type, type));
    }
    assertRoundTrip(layout, 301, fields.toArray(Field[]::new));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 8, 9, 1000})
  void nestedTypesKeepNullsAndEmptyLists(int rows) throws IOException {
    Field point = optional("element", STRUCT, required("x", INT), optional("label", TEXT));
    var zoned = new ArrowType.Timestamp(TimeUnit.MICROSECOND, "Europe/Oslo");
    assertRoundTrip(
        Layout.COMPACT,
        rows,
        optional("numbers", LIST, optional("element", INT)),
        required("flags", LIST, required("element", new ArrowType.Bool())),
        optional("matrix", LIST, optional("element", LIST, optional("element", TEXT))),
        optional("points", LIST, point),
        optional("outer", STRUCT, required("id", INT), optional("inner", STRUCT, point)),
        map("routes", optional("value", LIST, point)),
        map("seen", optional("value", zoned)));
  }

  @Test
  void otherListAndStringLayoutsComeBackAsThePlainOnes() throws IOException {
    Field[] fields = {
      optional("large", new ArrowType.LargeList(), optional("item", INT)),
      optional("fixed", new ArrowType.FixedSizeList(3), optional("item", INT)),
      optional("view", new ArrowType.ListView(), optional("item", INT)),
      optional("largeText", new ArrowType.LargeUtf8()),
      optional("textView", new ArrowType.Utf8View())
    };
    try (var batch = random(allocator, 200, 1, fields);
        var reader = open(write(folder.resolve("f"), batch, COMPACT))) {
      assertThat(rows(reader)).isEqualTo(rows(batch));
      assertThat(reader.getVectorSchemaRoot().getSchema().getFields())
          .extracting(Field::getType)
          .containsExactly(LIST, LIST, LIST, TEXT, TEXT);
    }
  }

  @Test
  void unitsThatParquetLacksKeepTheirMeaning() throws IOException {
    var instants = new TimeStampSecVector("instant", allocator);
    var times = new TimeSecVector("time", allocator);
    var dates = new DateMilliVector("date", allocator);
    instants.setSafe(0, -3);
    times.setSafe(0, 61);
    dates.setSafe(0, -86_400_000L);
    try (var batch = VectorSchemaRoot.of(instants, times, dates)) {
      batch.setRowCount(1);
      try (var reader = open(write(folder.resolve("f"), batch, COMPACT))) {
        Object time = LocalDate.EPOCH.atTime(0, 1, 1);
        assertThat(rows(reader)).containsExactly(List.of(-3000L, time, -1));
      }
    }
  }

  @Test
  void uuidsFieldIdsAndMetadataAreKept() throws IOException {
    var uuids = new UuidVector("id", allocator);
    uuids.setSafe(0, new UUID(1, 2));
    var numbers =
        new IntVector(
            "n", new FieldType(true, INT, null, Map.of("PARQUET:field_id", "7")), allocator);
    var schema =
        new Schema(List.of(uuids.getField(), numbers.getField()), Map.of("origin", "test"));
    try (var batch = new VectorSchemaRoot(schema, List.of(uuids, numbers), 1)) {
      batch.setRowCount(1);
      try (var reader = open(write(folder.resolve("f"), batch, COMPACT))) {
        Schema found = reader.getVectorSchemaRoot().getSchema();
        assertThat(found.getCustomMetadata()).containsEntry("origin", "test");
        assertThat(found.findField("n").getMetadata()).containsEntry("PARQUET:field_id", "7");
        assertThat(found.findField("id").getMetadata()).containsValue("arrow.uuid");
        assertThat(rows(reader).get(0).get(0)).isEqualTo("00000000000000010000000000000002");
      }
    }
  }

  @Test
  void dictionaryEncodedFieldsKeepTheirValues() throws IOException {
    Path file = folder.resolve("f");
    try (var plain = random(allocator, 100, 2, optional("word", TEXT))) {
      var dictionary = new Dictionary(plain.getVector(0), new DictionaryEncoding(4, false, null));
      try (var codes =
              VectorSchemaRoot.of(
                  (FieldVector) DictionaryEncoder.encode(plain.getVector(0), dictionary));
          var writer =
              InlayArrowWriter.create(
                  new LocalOutputFile(file),
                  codes.getSchema(),
                  new MapDictionaryProvider(dictionary),
                  COMPACT)) {
        writer.write(codes);
        writer.finish();
      }
      try (var reader = InlayArrowReader.builder(file).keepCategoricals(false).build(allocator)) {
        assertThat(rows(reader)).isEqualTo(rows(plain));
        assertThat(reader.stats().sandboxPages()).isPositive();
      }
    }
  }

  @Test
  void bytesUnderANullDoNotReachTheFile() throws IOException {
    try (var batch = random(allocator, 50, 3, optional("n", INT), optional("word", TEXT))) {
      for (FieldVector vector : batch.getFieldVectors()) {
        for (int row = 0; row < 50; row += 2) {
          BitVectorHelper.unsetBit(vector.getValidityBuffer(), row);
        }
      }
      List<ColumnVector> columns = ArrowShredder.of(batch.getSchema()).shred(batch);
      for (int row = 0; row < 50; row += 2) {
        assertThat(columns.get(0).getInt(row)).isZero();
        assertThat(columns.get(1).length(row)).isZero();
      }
      try (var reader = open(write(folder.resolve("f"), batch, COMPACT))) {
        assertThat(rows(reader)).isEqualTo(rows(batch));
      }
    }
  }

  private void assertRoundTrip(Layout layout, int rows, Field... fields) throws IOException {
    var options =
        WriteOptions.DEFAULT
            .withEmbedAll()
            .withLayout(layout)
            .withRowGroupRows(400)
            .withPageRows(150);
    try (var batch = random(allocator, rows, rows, fields);
        var reader = open(write(folder.resolve("f"), batch, options))) {
      assertThat(reader.getVectorSchemaRoot().getSchema()).isEqualTo(batch.getSchema());
      assertThat(rows(reader)).isEqualTo(rows(batch));
      assertThat(reader.stats().sandboxPages() > 0)
          .isEqualTo(rows > 0 && layout != Layout.STANDARD);
      assertThat(reader.stats().fallbacks()).isZero();
    }
  }

  private InlayArrowReader open(Path file) throws IOException {
    return InlayArrowReader.builder(file).batchRows(67).build(allocator);
  }
}
