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
import static org.apache.parquet.filter2.predicate.FilterApi.gt;
import static org.apache.parquet.filter2.predicate.FilterApi.intColumn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InlayArrowReaderTest {
  private static final ReadOptions NO_DECODERS =
      ReadOptions.DEFAULT.withPolicy(DecoderPolicy.none());

  private final BufferAllocator allocator = new RootAllocator();
  @TempDir Path folder;

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  private Path orders(Layout layout) throws IOException {
    try (var batch =
        random(
            allocator,
            500,
            1,
            required("quantity", INT),
            optional("customer", TEXT),
            optional(
                "address", new ArrowType.Struct(), optional("zip", INT), optional("city", TEXT)),
            map("tags", optional("value", INT)))) {
      return write(
          folder.resolve(layout + ".parquet"),
          batch,
          WriteOptions.DEFAULT.withEmbedAll().withLayout(layout));
    }
  }

  private List<List<Object>> read(InlayArrowReader.Builder builder) throws IOException {
    try (var reader = builder.build(allocator)) {
      return rows(reader);
    }
  }

  @Test
  void theDocumentedExampleCopiesTheMatchingRows() throws IOException {
    Path orders = orders(Layout.COMPACT);
    Path large = folder.resolve("large.parquet");

    try (var allocator = new RootAllocator();
        var reader =
            InlayArrowReader.builder(orders)
                .columns("customer", "quantity")
                .filter(gt(intColumn("quantity"), 100))
                .build(allocator);
        var writer =
            InlayArrowWriter.create(
                new LocalOutputFile(large),
                reader.getVectorSchemaRoot().getSchema(),
                WriteOptions.DEFAULT.withLayout(Layout.COMPACT))) {
      while (reader.loadNextBatch()) {
        writer.write(reader.getVectorSchemaRoot());
      }
      writer.finish();
    }

    assertThat(read(InlayArrowReader.builder(large)))
        .isNotEmpty()
        .isEqualTo(
            read(InlayArrowReader.builder(orders)).stream()
                .filter(row -> (int) row.get(0) > 100)
                .map(row -> Arrays.asList(row.get(1), row.get(0)))
                .toList());
  }

  @Test
  void projectionKeepsOnlyTheChosenFieldsOfStructsAndMaps() throws IOException {
    var builder = InlayArrowReader.builder(orders(Layout.COMPACT));
    try (var reader = builder.columns("tags.key_value.key", "address.city").build(allocator)) {
      assertThat(reader.getVectorSchemaRoot().getSchema())
          .hasToString(
              "Schema<tags: List<key_value: Struct<key: Utf8 not null> not null>,"
                  + " address: Struct<city: Utf8>>");
      assertThat(rows(reader)).hasSize(500);
    }
  }

  @Test
  void theCStreamCarriesEveryRowAndItsReleaseFreesEverything() throws IOException {
    var builder = InlayArrowReader.builder(orders(Layout.COMPACT)).batchRows(64);
    try (var stream = ArrowArrayStream.allocateNew(allocator)) {
      builder.build(allocator).exportTo(stream);
      try (ArrowReader imported = Data.importArrayStream(allocator, stream)) {
        assertThat(rows(imported)).hasSize(500).isEqualTo(read(builder));
      }
    }
    assertThat(allocator.getAllocatedMemory()).isZero();
  }

  @Test
  void runningOutOfArrowMemoryLeaksNothing() throws IOException {
    try (var small = allocator.newChildAllocator("small", 0, 6000);
        var reader = InlayArrowReader.builder(orders(Layout.COMPACT)).build(small)) {
      assertThatThrownBy(reader::loadNextBatch).isInstanceOf(OutOfMemoryException.class);
    }
  }

  @Test
  void aRefusedDecoderFallsBackInADualFileAndFailsOtherwise() throws IOException {
    Path dual = orders(Layout.DUAL);
    try (var reader = InlayArrowReader.builder(dual).options(NO_DECODERS).build(allocator)) {
      assertThat(rows(reader)).isEqualTo(read(InlayArrowReader.builder(dual)));
      assertThat(reader.stats().sandboxPages()).isZero();
      assertThat(reader.stats().fallbacks()).isPositive();
    }
    assertThatThrownBy(
            () -> read(InlayArrowReader.builder(dual).options(NO_DECODERS.withStrict(true))))
        .isInstanceOf(DecoderException.class);
    Path compact = orders(Layout.COMPACT);
    assertThatThrownBy(() -> read(InlayArrowReader.builder(compact).options(NO_DECODERS)))
        .isInstanceOf(DecoderException.class);
  }

  @Test
  void int96IsExactInEitherUnitOrRefused() throws IOException {
    long lastDay = LocalDate.of(9999, 12, 31).toEpochDay();
    var late = InlayArrowReader.builder(int96("late", lastDay, 5000));
    assertThat(read(late).get(0)).containsExactly(lastDay * 86_400_000_000L + 5);
    assertThatThrownBy(() -> read(late.int96Unit(TimeUnit.NANOSECOND)))
        .hasMessageContaining("1677 to 2262");
    var fine = InlayArrowReader.builder(int96("fine", -1, 7));
    assertThatThrownBy(() -> read(fine)).hasMessageContaining("finer than microseconds");
    assertThat(read(fine.int96Unit(TimeUnit.NANOSECOND)))
        .containsExactly(List.of(7 - 86_400_000_000_000L), Arrays.asList((Object) null));
  }

  private Path int96(String name, long epochDay, long nanos) throws IOException {
    var value = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
    value.putLong(nanos).putInt((int) epochDay + 2_440_588).flip();
    return column(
        name,
        "optional int96 at;",
        COMPACT,
        values -> {
          values.addBytes(0, value);
          values.addNull(0, 0);
        });
  }

  @Test
  void whatArrowCannotHoldIsAClearError() throws IOException {
    Path wide =
        column(
            "wide", "optional binary d (DECIMAL(80,0));", COMPACT, values -> values.addNull(0, 0));
    assertThatThrownBy(() -> read(InlayArrowReader.builder(wide)))
        .isInstanceOf(UnsupportedTypeException.class)
        .hasMessageContaining("column d: a decimal of 80 digits");
    Path lying =
        column(
            "lying",
            "required int32 b (INTEGER(8,true));",
            COMPACT,
            values -> values.addInt(0, 128));
    assertThatThrownBy(() -> read(InlayArrowReader.builder(lying)))
        .isInstanceOf(CorruptDataException.class)
        .hasMessageContaining("column b: a value does not fit");
  }

  @Test
  void aStaleOrDamagedStoredSchemaNeverChangesValues() throws IOException {
    var zoned = new ArrowType.Timestamp(TimeUnit.MICROSECOND, "Asia/Tokyo");
    var random = new Random(5);
    for (int round = 0; round < 60; round++) {
      byte[] stored =
          new Schema(List.of(optional(round == 0 ? "other" : "at", zoned))).serializeAsMessage();
      for (int damage = 0; damage < Math.min(round, 4); damage++) {
        stored[random.nextInt(stored.length)] = (byte) random.nextInt();
      }
      var options =
          WriteOptions.DEFAULT
              .withEmbedAll()
              .withLayout(Layout.STANDARD)
              .withMetadata(Map.of("ARROW:schema", Base64.getEncoder().encodeToString(stored)));
      Path file =
          column(
              "f" + round,
              "required int64 at (TIMESTAMP(MICROS,true));",
              options,
              values -> values.addLong(0, 9));
      try (var reader = InlayArrowReader.builder(file).build(allocator)) {
        if (round == 0) {
          assertThat(reader.getVectorSchemaRoot().getSchema().toString()).contains("UTC");
        }
        assertThat(rows(reader)).containsExactly(List.of(9L));
      }
    }
  }

  private Path column(
      String name, String field, WriteOptions options, Consumer<VectorBuilder> values)
      throws IOException {
    Path file = folder.resolve(name);
    var schema = MessageTypeParser.parseMessageType("message m { " + field + " }");
    try (var writer = BatchWriter.create(new LocalOutputFile(file), schema, options)) {
      var builder = new VectorBuilder(writer.schema().columns().get(0).type());
      values.accept(builder);
      writer.write(List.of(builder.view()));
      writer.finish();
    }
    return file;
  }
}
