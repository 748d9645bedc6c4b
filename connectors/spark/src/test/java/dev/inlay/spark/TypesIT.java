package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypesIT extends SparkFixture {
  private static final Path PARQUET_TESTING =
      Path.of(System.getProperty("inlay.root"), "../shared/data/parquet-testing").normalize();
  private static final List<String> VALUES =
      List.of(
          "id % 3 = 0",
          "cast(id % 256 - 128 AS tinyint)",
          "cast(id - 300 AS smallint)",
          "cast(id * 7919 - 1000000 AS int)",
          "id * 1000000007L",
          "cast(element_at(array(id / 8, 'NaN', '-0.0', '-inf'), int(id % 4) + 1) AS float)",
          "double(id) / 100",
          "cast(id / 100 - 3 AS decimal(7, 2))",
          "cast(id / 100 - 3 AS decimal(15, 4))",
          "cast((id - 300) * 1e17BD AS decimal(38, 10))",
          "repeat('é', id % 5)",
          "unhex(hex(id * 255))",
          "date_add(date'1500-01-01', int(id) * 300)",
          "timestamp_micros(id * 123456789012345L - 20000000000000000L)",
          "timestamp_ntz'2020-03-08 02:30:00' + make_dt_interval(0, 0, 0, id)",
          "make_ym_interval(int(id), 1)",
          "make_dt_interval(int(id), 1, 2, 3.5)",
          "named_struct('a', nullif(id % 4, 1), 'b', if(id % 5 = 0, NULL, named_struct('c', 'x')))",
          "transform(array_repeat(id, int(id % 4)), (x, i) -> nullif(x + i, 10))",
          "array_repeat(if(id % 3 = 0, NULL, array_repeat(string(id), int(id % 5))), int(id % 4))",
          "if(id % 4 = 0, map(), map('k', array(named_struct('v', id)), 'none', NULL))");
  private static final List<String> SPARK_4_VALUES =
      List.of(
          "collate(concat('Name', id), 'UTF8_LCASE')",
          "parse_json(concat('{\"n\": ', id, ', \"tags\": [\"a\", \"b\"], \"d\": 1.5}'))",
          "st_geomfromwkb(X'0101000000000000000000F03F0000000000000040', 4326)",
          "st_geogfromwkb(X'0101000000000000000000F03F0000000000000040')",
          "NULL");

  private Dataset<Row> everyType() {
    List<String> values = new ArrayList<>(VALUES);
    if (Trial.isSpark4()) {
      values.addAll(SPARK_4_VALUES);
    }
    Stream<String> nullable =
        Stream.iterate(0, index -> index < values.size(), index -> index + 1)
            .map(i -> "if(id %% 11 = %d, NULL, %s) AS c%d".formatted(i % 11, values.get(i), i));
    return table(700, Stream.concat(Stream.of("id"), nullable).toArray(String[]::new));
  }

  @ParameterizedTest
  @EnumSource
  void everyTypeComesBackFromEveryLayout(Layout layout) throws IOException {
    spark.conf().set("spark.sql.parquet.columnarReaderBatchSize", 256);
    List<Object> expected = rows(everyType());
    String written = write(everyType(), layout.name().toLowerCase(Locale.ROOT));

    try (InlayFile file = InlayFile.open(parquetFiles(written).get(0))) {
      assertThat(file.layout()).isEqualTo(layout);
    }
    assertThat(inlay().load(written).schema()).isEqualTo(everyType().schema().asNullable());
    Result result = run(inlay().load(written));
    assertThat(result.rows()).isEqualTo(expected);
    if (layout != Layout.STANDARD) {
      result.fromSandbox();
    }
    if (layout != Layout.COMPACT) {
      assertThat(rows(spark.read().parquet(written))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsWhatSparkWrote(boolean legacyFormat) {
    spark.conf().set("spark.sql.parquet.writeLegacyFormat", legacyFormat);
    everyType().write().parquet(path("stock"));

    assertThat(rows(inlay().load(path("stock"))))
        .isEqualTo(rows(spark.read().parquet(path("stock"))));
  }

  @Test
  void aBareScanGivesTheSameRowsOneByOne() {
    List<Object> expected = rows(everyType());
    inlay()
        .load(write(everyType(), "standard"))
        .write()
        .format("inlay")
        .option("path", path("table"))
        .bucketBy(1, "id")
        .saveAsTable("types");
    spark.conf().set("spark.sql.codegen.wholeStage", false);

    assertThat(rows(spark.table("types"))).isEqualTo(expected);
    spark.sql("DROP TABLE types");
  }

  @ParameterizedTest
  @ValueSource(strings = {"alltypes_plain", "int96_from_spark"})
  void int96FromImpalaOrSparkReadsAsBeforeItsConversion(String name) throws Exception {
    Path input = PARQUET_TESTING.resolve(name + ".parquet");
    assumeTrue(Files.exists(input));
    spark.conf().set("spark.sql.parquet.int96TimestampConversion", true);
    List<Object> expected = rows(spark.read().parquet(input.toString()));

    for (Layout layout : List.of(Layout.COMPACT, Layout.DUAL, Layout.STANDARD)) {
      Path output = folder.resolve(layout + ".parquet");
      convert(input, output, layout);
      assertThat(rows(inlay().load(output.toString()))).isEqualTo(expected);
      if (layout != Layout.COMPACT) {
        assertThat(rows(spark.read().parquet(output.toString()))).isEqualTo(expected);
      }
      input = output;
    }
  }

  /** Calls the converter in the connector's jar, where parquet-java has another package name. */
  private static void convert(Path input, Path output, Layout layout) throws Exception {
    Class<?> local = Class.forName("dev.inlay.shaded.parquet.io.LocalOutputFile");
    Class<?> any = Class.forName("dev.inlay.shaded.parquet.io.OutputFile");
    try (InlayFile file = InlayFile.open(input)) {
      Converter.class
          .getMethod("convert", InlayFile.class, any, WriteOptions.class)
          .invoke(
              null,
              file,
              local.getConstructor(Path.class).newInstance(output),
              WriteOptions.DEFAULT.withEmbedAll().withLayout(layout));
    }
  }

  @Test
  void filesFromOtherWritersReadAsInSpark() {
    assumeTrue(Files.isDirectory(PARQUET_TESTING));
    for (String name :
        List.of(
            "alltypes_plain",
            "fixed_length_decimal",
            "int96_from_spark",
            "nested_maps.snappy",
            "nonnullable.impala",
            "old_list_structure",
            "repeated_no_annotation")) {
      String file = PARQUET_TESTING.resolve(name + ".parquet").toString();
      assertThat(rows(inlay().load(file))).as(name).isEqualTo(rows(spark.read().parquet(file)));
    }
  }
}
