package dev.inlay.parquet.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.Records;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.reflect.ReflectData;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AvroRecordsTest {
  private static final Schema STATE = SchemaBuilder.enumeration("State").symbols("OPEN", "SHUT");
  private static final Schema EVENT =
      SchemaBuilder.record("Event")
          .fields()
          .requiredLong("id")
          .optionalString("note")
          .requiredString("kind")
          .requiredBytes("payload")
          .name("state")
          .type(STATE)
          .noDefault()
          .name("scores")
          .type()
          .array()
          .items()
          .doubleType()
          .noDefault()
          .name("tags")
          .type()
          .map()
          .values()
          .intType()
          .noDefault()
          .name("either")
          .type()
          .unionOf()
          .intType()
          .and()
          .stringType()
          .endUnion()
          .noDefault()
          .endRecord();

  @TempDir Path folder;

  static final class Reading {
    long time;
    String sensor;
    int[] samples;
    List<String> flags;
  }

  @ParameterizedTest
  @EnumSource
  void genericRecordsEqualThoseOfTheStockClasses(Layout layout) throws IOException {
    Path stock = folder.resolve("stock");
    Path ours = folder.resolve("ours");
    Records.write(
        AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(stock)).withSchema(EVENT),
        events());
    Records.write(
        InlayAvroWriter.<GenericRecord>builder(new LocalOutputFile(ours))
            .withSchema(EVENT)
            .withRowGroupRowCountLimit(700)
            .withEmbedAll()
            .withLayout(layout),
        events());

    List<GenericRecord> expected =
        Records.read(AvroParquetReader.builder(new LocalInputFile(stock)));
    assertThat(Records.readByScan(InlayAvroReader.builder(new LocalInputFile(ours)), layout))
        .isEqualTo(expected);
    if (layout == Layout.DUAL) {
      assertThat(Records.read(AvroParquetReader.builder(new LocalInputFile(ours))))
          .isEqualTo(expected);
    }
  }

  @Test
  void projectionAndNewFieldsFollowTheReadSchema() throws IOException {
    var file = new org.apache.hadoop.fs.Path(folder.resolve("file").toUri());
    Records.write(
        InlayAvroWriter.<GenericRecord>builder(file).withSchema(EVENT).withEmbedAll(), events());
    Schema wanted =
        SchemaBuilder.record("Event")
            .fields()
            .requiredString("kind")
            .requiredLong("id")
            .optionalInt("added")
            .endRecord();
    var configuration = new Configuration();
    AvroReadSupport.setRequestedProjection(configuration, wanted);
    AvroReadSupport.setAvroReadSchema(configuration, wanted);

    List<GenericRecord> read =
        Records.readInSandbox(InlayAvroReader.<GenericRecord>builder(file).withConf(configuration));
    assertThat(read).hasSize(2000);
    assertThat(read.get(701)).hasToString("{\"kind\": \"kind-3\", \"id\": 701, \"added\": null}");
  }

  @Test
  void plainObjectsComeBackByReflection() throws IOException {
    Path file = folder.resolve("file");
    List<Reading> readings = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      var reading = new Reading();
      reading.time = i * 60L;
      reading.sensor = "sensor-" + i % 4;
      reading.samples = IntStream.range(0, i % 5).toArray();
      reading.flags = i % 2 == 0 ? List.of() : List.of("odd");
      readings.add(reading);
    }
    Records.write(
        InlayAvroWriter.<Reading>builder(new LocalOutputFile(file))
            .withSchema(ReflectData.get().getSchema(Reading.class))
            .withDataModel(ReflectData.get())
            .withLayout(Layout.COMPACT),
        readings);

    var reader =
        InlayAvroReader.<Reading>builder(new LocalInputFile(file), new PlainParquetConfiguration())
            .withDataModel(ReflectData.get());
    assertThat(Records.readInSandbox(reader)).usingRecursiveComparison().isEqualTo(readings);
  }

  /** The kinds differ between row groups, so a dictionary that outlived its chunk would show. */
  private static List<GenericRecord> events() {
    List<GenericRecord> events = new ArrayList<>();
    for (int id = 0; id < 2000; id++) {
      events.add(
          new GenericRecordBuilder(EVENT)
              .set("id", (long) id)
              .set("note", id % 4 == 0 ? null : "note number " + id)
              .set("kind", "kind-" + (id / 700 * 2 + id % 2))
              .set("payload", ByteBuffer.wrap(new byte[] {(byte) (id % 3), 0, -1}))
              .set("state", new GenericData.EnumSymbol(STATE, id % 5 == 0 ? "SHUT" : "OPEN"))
              .set("scores", id % 3 == 0 ? List.of() : List.of(id / 8.0, -0.0))
              .set("tags", id % 2 == 0 ? Map.of() : Map.of("size", id))
              .set("either", id % 7 == 0 ? "text" : (Object) id)
              .build());
    }
    return events;
  }
}
