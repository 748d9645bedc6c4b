package dev.inlay.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;

/** Jobs that read files which are not quite what the query asks for. */
final class SchemaJobs {
  static final List<Job> ALL =
      List.of(
          new Job("types that do not fit", SchemaJobs::misfits),
          new Job("unsigned integers", SchemaJobs::unsigned),
          new Job("missing fields and letter case", SchemaJobs::names),
          new Job("too many columns for generated code", SchemaJobs::wide),
          new Job("field ids", SchemaJobs::fieldIds),
          new Job("the _metadata column", SchemaJobs::metadata),
          new Job("corrupt and missing files", SchemaJobs::badFiles));

  static final List<Job> SPARK_4 =
      List.of(
          new Job("narrow types widen", SchemaJobs::widening),
          new Job("paths in variants", SchemaJobs::variants));

  private SchemaJobs() {}

  private static void widening(Trial trial) {
    trial.save(
        "narrow",
        trial.table(
            20,
            "int(id - 9) AS a",
            "int(id - 9) AS b",
            "float(id / 3) AS c",
            "cast(id - 9.5 AS decimal(5, 2)) AS d",
            "cast(id - 9.5 AS decimal(5, 2)) AS e",
            "date_add(date'2020-01-01', int(id)) AS f",
            "id - 9 AS g"));
    trial.set("spark.sql.parquet.filterPushdown", trial.isInlay());
    trial
        .read()
        .schema(
            "a bigint, b double, c double, d decimal(12, 4), e decimal(30, 2), f timestamp_ntz,"
                + " g decimal(22, 1)")
        .load(trial.path("narrow"))
        .createOrReplaceTempView("wide");
    trial.seeFromSandbox("SELECT * FROM wide");
    trial.seeFromSandbox(
        "SELECT * FROM wide WHERE a > -5000000000 AND b < 3.5 AND c > 0.3333333333 AND d > -7.5001"
            + " AND e < 6 AND f > timestamp_ntz'2020-01-03 12:00:00' AND g < 0.5");
  }

  private static void misfits(Trial trial) {
    trial.save("narrow", trial.table(20, "id - 9 AS g"));
    trial.refuses(
        "misfit", () -> trial.read().schema("g string").load(trial.path("narrow")).head());
    trial.save("nothing", trial.table(0, "id"));
    trial.see("misfit without rows", trial.read().schema("id string").load(trial.path("nothing")));
  }

  private static void unsigned(Trial trial) throws IOException {
    var schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 a (UINT_8); required int32 b (UINT_32);"
                + " required int64 c (UINT_64); }");
    var file = new org.apache.hadoop.fs.Path(trial.path("unsigned"));
    try (var writer = ExampleParquetWriter.builder(file).withType(schema).build()) {
      writer.write(new SimpleGroup(schema).append("a", 255).append("b", -1).append("c", -1L));
      writer.write(new SimpleGroup(schema).append("a", 1).append("b", 1).append("c", 1L));
    }
    trial.set("spark.sql.parquet.filterPushdown", trial.isInlay());
    trial.see("SELECT * FROM $source.`$folder/unsigned` WHERE a > -1 AND b > 5 AND c > 5");
    trial.set("spark.sql.parquet.aggregatePushdown", true);
    trial.see("SELECT min(b), max(b), max(c) FROM $source.`$folder/unsigned`");
    trial.see(
        "as signed",
        trial.read().schema("b int").load(trial.path("unsigned")).selectExpr("min(b)", "max(b)"));
  }

  private static void names(Trial trial) {
    trial.save(
        "old",
        trial.table(
            9,
            "id",
            "if(id % 3 = 0, NULL, named_struct('old', id)) AS s",
            "array_repeat(named_struct('x', id, 'y', 'why'), int(id % 3)) AS list"));
    String schema =
        "added map<int, int>, ID bigint, s struct<new: int>,"
            + " list array<struct<Y: string, z: struct<q: int>, x: bigint>>";
    trial.see(schema, trial.read().schema(schema).load(trial.path("old")));
    trial.see("only a new column", trial.read().schema("added int").load(trial.path("old")));
    trial.write(trial.table(2, "id", "'x' AS later")).mode("append").save(trial.path("old"));
    trial.see(
        "merged",
        trial.read().option("mergeSchema", true).load(trial.path("old")).select("later", "list.x"));

    trial.set("spark.sql.caseSensitive", true);
    trial.save("twins", trial.table(3, "id AS a", "-id AS A"));
    trial.set("spark.sql.caseSensitive", false);
    trial.refuses("twins", () -> trial.read().schema("a bigint").load(trial.path("twins")).head());
  }

  private static void wide(Trial trial) {
    String[] columns =
        IntStream.range(0, 150).mapToObj("id + %1$d AS c%1$d"::formatted).toArray(String[]::new);
    trial.save("wide", trial.table(20, columns));
    trial.seeFromSandbox("SELECT *, _metadata.row_index FROM $source.`$folder/wide` WHERE c1 > 3");
    trial.set("spark.sql.codegen.wholeStage", false);
    trial.seeFromSandbox("SELECT c0 FROM wide");
  }

  private static void fieldIds(Trial trial) {
    Metadata id = Metadata.fromJson("{\"parquet.field.id\": 7}");
    trial.save("with", trial.table(3, "id AS before").withMetadata("before", id));
    trial.save("without", trial.table(3, "id AS before"));
    trial.set("spark.sql.parquet.fieldId.read.enabled", true);
    var renamed = trial.read().schema(new StructType().add("after", DataTypes.LongType, true, id));
    trial.see("renamed", renamed.load(trial.path("with")));
    trial.refuses("no ids", () -> renamed.load(trial.path("without")).head());
  }

  private static void variants(Trial trial) {
    Dataset<Row> data =
        trial.table(
            20,
            "id",
            "if(id = 3, NULL, parse_json(concat('{\"n\": ', id, ', \"t\": [\"a\"]}'))) v");
    trial.save("whole", data);
    data.write().parquet(trial.path("shredded"));
    String paths =
        "SELECT variant_get(v, '$.t[0]', 'string') t, try_variant_get(v, '$.t', 'int') i, v IS"
            + " NULL";
    trial.seeFromSandbox(paths + ", v FROM whole WHERE variant_get(v, '$.n', 'int') < 9");
    trial.see(paths + " FROM $source.`$folder/shredded`");
  }

  private static void metadata(Trial trial) {
    trial.set("parquet.block.size", 20_000);
    trial.set("parquet.page.row.count.limit", 500);
    trial.save("data", trial.table(20_000, "id", "xxhash64(id) AS noise", "'a b' AS part"), "part");
    trial.set("spark.sql.files.maxPartitionBytes", 70_000);
    Dataset<Row> files = trial.read().load(trial.path("data"));
    Path file = SparkFixture.parquetFiles(trial.path("data")).get(0);
    trial.note("fields", files.select("_metadata").schema().json());
    trial.see(
        "every field",
        files
            .where("id IN (0, 777, 12345) OR _metadata.row_index = 19999")
            .selectExpr(
                "id",
                "_metadata.row_index",
                "_metadata.file_path",
                "_metadata.file_name",
                "input_file_name()",
                "_metadata.file_size - " + file.toFile().length() + " AS size",
                "unix_millis(_metadata.file_modification_time) - "
                    + file.toFile().lastModified()
                    + " AS time",
                "_metadata.file_block_start % 70000",
                "_metadata.file_block_length <= 70000"));
    trial.see("filtered", files.where("id > 19990").select("_metadata.row_index"));
    trial.see("alone", files.selectExpr("sum(_metadata.row_index)"));
  }

  private static void badFiles(Trial trial) throws IOException {
    trial.save("data", trial.table(30, "id", "id % 3 AS part"), "part");
    Path cut = SparkFixture.parquetFiles(trial.path("data")).get(0);
    Files.delete(cut.resolveSibling("." + cut.getFileName() + ".crc"));
    Files.write(cut, new byte[(int) Files.size(cut)]);
    trial.refuses("SELECT * FROM data");
    trial.refuses("inference", () -> trial.read().load(trial.path("data")));
    trial.set("spark.sql.files.ignoreCorruptFiles", true);
    trial.seeFromSandbox("SELECT * FROM data");
    trial.see("merged", trial.read().option("mergeSchema", true).load(trial.path("data")));

    Files.delete(cut);
    trial.refuses("SELECT * FROM data");
    trial.set("spark.sql.files.ignoreCorruptFiles", false);
    trial.set("spark.sql.files.ignoreMissingFiles", true);
    trial.seeFromSandbox("SELECT * FROM data");
  }
}
