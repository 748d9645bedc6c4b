package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class SchemasIT extends SparkFixture {
  private void assertReadsAsInSpark(String folder, StructType schema) {
    assertThat(run(inlay().schema(schema).load(folder)).fromSandbox().rows())
        .isEqualTo(rows(spark.read().schema(schema).parquet(folder)));
  }

  @Test
  void narrowTypesWidenAsInSpark() {
    String written =
        write(
            table(
                20,
                "int(id - 9) AS a",
                "int(id - 9) AS b",
                "float(id / 3) AS c",
                "cast(id - 9.5 AS decimal(5, 2)) AS d",
                "cast(id - 9.5 AS decimal(5, 2)) AS e",
                "date_add(date'2020-01-01', int(id)) AS f",
                "id - 9 AS g"),
            "dual");
    StructType wider =
        StructType.fromDDL(
            "a bigint, b double, c double, d decimal(12, 4), e decimal(30, 2), f timestamp_ntz,"
                + " g decimal(22, 1)");

    assertReadsAsInSpark(written, wider);
    String filter = "a > -5000000000 AND a < 3 AND c > 0.3333333333 AND d > -7.5001 AND e < -6";
    assertThat(rows(inlay().schema(wider).load(written).where(filter))).hasSize(2);
  }

  @Test
  void unsignedIntegersKeepTheirSize() throws IOException {
    var schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 a (UINT_8); required int32 b (UINT_32);"
                + " required int64 c (UINT_64); }");
    String file = path("unsigned.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(Path.of(file))).withType(schema).build()) {
      writer.write(new SimpleGroup(schema).append("a", 255).append("b", -1).append("c", -1L));
    }

    assertThat(rows(inlay().load(file).where("a > -1 AND b > 5 AND c > 5")))
        .hasToString("[[255, 4294967295, 18446744073709551615]]");
  }

  @Test
  void missingFieldsAreNullAndNamesIgnoreCase() {
    String written =
        write(
            table(
                9,
                "id",
                "if(id % 3 = 0, NULL, named_struct('old', id)) AS s",
                "array_repeat(named_struct('x', id, 'y', 'why'), int(id % 3)) AS list"),
            "dual");

    assertReadsAsInSpark(
        written,
        StructType.fromDDL(
            "added map<int, int>, ID bigint, s struct<new: int>,"
                + " list array<struct<Y: string, z: struct<q: int>, x: bigint>>"));
    assertThat(rows(inlay().schema("added int").load(written))).hasSize(9);
  }

  @Test
  void fieldIdsSurviveARename() {
    Metadata id = Metadata.fromJson("{\"parquet.field.id\": 7}");
    String written = write(table(3, "id AS before").withMetadata("before", id), "dual");
    spark.conf().set("spark.sql.parquet.fieldId.read.enabled", true);
    var renamed = new StructType().add("after", DataTypes.LongType, true, id);

    assertReadsAsInSpark(written, renamed);
  }

  @Test
  void aTypeThatDoesNotFitIsAnErrorEvenWhenCorruptFilesAreIgnored() {
    String written = write(table(3, "id"), "compact");

    assertThatThrownBy(
            () ->
                rows(inlay().option("ignoreCorruptFiles", true).schema("id string").load(written)))
        .hasStackTraceContaining("column id cannot be read as string");
  }

  @Test
  void namesThatDifferOnlyByCaseAreAmbiguous() {
    spark.conf().set("spark.sql.caseSensitive", true);
    String written = write(table(3, "id AS a", "-id AS A"), "compact");
    spark.conf().set("spark.sql.caseSensitive", false);

    assertThatThrownBy(() -> rows(inlay().schema("a bigint").load(written)))
        .hasStackTraceContaining("a is ambiguous: the file has [a, A]");
  }
}
