package dev.inlay.cli.read;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Samples;
import dev.inlay.cli.StockFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.apache.parquet.variant.VariantJsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How logical types and nesting are shown. */
class CatValuesTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int32 v (INTEGER(32,false))             | -1 | 4294967295
          int64 v (INTEGER(64,false))             | -1 | 18446744073709551615
          int32 v (DECIMAL(9,8))                  | -5 | -0.00000005
          int32 v (DATE)                          | -1 | "1969-12-31"
          int32 v (DATE)                          | 2147483647 | "infinity"
          int64 v (TIMESTAMP(MICROS,false))       | -9223372036854775807 | "-infinity"
          int32 v (TIME(MILLIS,true))             | 1500 | "00:00:01.5Z"
          int64 v (TIME(MICROS,false))            | 86400000000 | "24:00:00"
          int64 v (TIMESTAMP(NANOS,false))        | -1 | "1969-12-31T23:59:59.999999999"
          int64 v (TIMESTAMP(MILLIS,true))        | 253402214400000 | "9999-12-31T00:00:00Z"
          int96 v                                 | 01000000000000002cfe5100 | "9999-12-31T00:00:00.000000001"
          fixed_len_byte_array(3) v (DECIMAL(6,2)) | ffff6a | -1.50
          fixed_len_byte_array(2) v (FLOAT16)     | 00c1 | -2.5
          fixed_len_byte_array(12) v (INTERVAL)   | 0e00000002000000dc050000 | "P14M2DT1.5S"
          fixed_len_byte_array(16) v (UUID)       | 00112233445566778899aabbccddeeff | "00112233-4455-6677-8899-aabbccddeeff"
          binary v (ENUM)                         | c3a9 | "é"
          binary v                                | c361 | "\\\\xC3a"
          """)
  void showsEachLogicalType(String field, String stored, String shown) throws IOException {
    Path file =
        StockFile.write(
            folder.resolve("in.parquet"),
            "required " + field + ";",
            1,
            (group, row) -> {
              switch (field.substring(0, 5)) {
                case "int32" -> group.add(0, Integer.parseInt(stored));
                case "int64" -> group.add(0, Long.parseLong(stored));
                default ->
                    group.add(0, Binary.fromConstantByteArray(HexFormat.of().parseHex(stored)));
              }
            });

    assertThat(jsonLines(file)).containsExactly("{\"v\":" + shown + "}");
  }

  @Test
  void keepsNullListsEmptyListsAndListsOfNullApart() throws IOException {
    Path file =
        StockFile.write(
            folder.resolve("in.parquet"),
            """
            optional group modern (LIST) { repeated group list { optional int32 element; } }
            optional group legacy (LIST) { repeated int32 array; }
            """,
            3,
            (group, row) -> {
              if (row > 0) {
                var modern = group.addGroup("modern");
                var legacy = group.addGroup("legacy");
                if (row > 1) {
                  modern.addGroup("list");
                  legacy.append("array", 1).append("array", 2);
                }
              }
            });

    assertThat(jsonLines(Samples.convert(file, folder.resolve("out.parquet"), "compact")))
        .containsExactly(
            "{\"modern\":null,\"legacy\":null}",
            "{\"modern\":[],\"legacy\":[]}",
            "{\"modern\":[null],\"legacy\":[1,2]}");
  }

  @Test
  void showsMapsAsObjects() {
    assertThat(jsonLines(Samples.parquetTesting("nested_maps.snappy.parquet")))
        .startsWith("{\"a\":{\"a\":{\"1\":true,\"2\":false}},\"b\":1,\"c\":1.0}");
  }

  @Test
  void showsSparkTimestampsAtTheEndOfTheirRange() {
    assertThat(jsonLines(Samples.parquetTesting("int96_from_spark.parquet")))
        .contains("{\"a\":\"9999-12-31T03:00:00\"}", "{\"a\":\"+290000-12-30T23:00:00\"}");
  }

  @Test
  void showsAnUnknownLogicalTypeAsItsPhysicalType() {
    assertThat(jsonLines(Samples.parquetTesting("unknown-logical-type.parquet")).get(0))
        .contains("\"known string 1\"", "\"unknown string 1\"");
  }

  @Test
  void putsAShreddedVariantBackTogether() throws IOException {
    var shredded =
        MessageTypeParser.parseMessageType(
            "message m { optional group typed_value { required group a {"
                + " optional binary value; optional int32 typed_value; } } }");
    var schema =
        new MessageType(
            "m",
            Types.requiredGroup()
                .as(LogicalTypeAnnotation.variantType((byte) 1))
                .addField(Types.required(PrimitiveTypeName.BINARY).named("metadata"))
                .addField(Types.optional(PrimitiveTypeName.BINARY).named("value"))
                .addField(shredded.getType(0))
                .named("v"));
    var rest = VariantJsonParser.parseJson("{\"b\":[1,\"x\",null,1.5]}");
    Path file =
        StockFile.write(
            folder.resolve("in.parquet"),
            schema,
            1,
            (group, row) ->
                group
                    .addGroup("v")
                    .append("metadata", binary(rest.getMetadataBuffer()))
                    .append("value", binary(rest.getValueBuffer()))
                    .addGroup("typed_value")
                    .addGroup("a")
                    .add("typed_value", 7));

    assertThat(jsonLines(file)).containsExactly("{\"v\":{\"a\":7,\"b\":[1,\"x\",null,1.5]}}");
  }

  @Test
  void textThatIsNotUtf8IsAnErrorRatherThanAnotherValue() throws IOException {
    Path file =
        StockFile.write(
            folder.resolve("in.parquet"),
            "required binary name (STRING);",
            1,
            (group, row) -> group.add(0, Binary.fromConstantByteArray(new byte[] {-1})));

    assertThat(inlay("cat", file).failed(1)).contains("column name", "not valid UTF-8");
  }

  private static Binary binary(ByteBuffer bytes) {
    return Binary.fromConstantByteBuffer(bytes);
  }

  private static List<String> jsonLines(Path file) {
    return inlay("cat", file, "--format", "jsonl").succeeded().lines();
  }
}
