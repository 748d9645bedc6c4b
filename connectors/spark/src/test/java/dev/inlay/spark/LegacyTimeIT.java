package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LegacyTimeIT extends SparkFixture {
  @ParameterizedTest
  @ValueSource(strings = {"INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"})
  void julianFilesAgreeWithSparkInBothDirections(String timestampType) {
    spark.conf().set("spark.sql.parquet.outputTimestampType", timestampType);
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
    Dataset<Row> years =
        table(
            99,
            "make_date(int(id) * 101 + 1, 3, 1) AS day",
            "make_timestamp(int(id) * 101 + 1, 3, 1, 1, 2, 3.004) AS moment");
    years.write().parquet(path("stock"));
    String ours = write(years, "dual");
    List<Object> expected = rows(years);

    assertThat(rows(inlay().load(path("stock")))).isEqualTo(expected);
    assertThat(run(inlay().load(ours)).fromSandbox().rows()).isEqualTo(expected);
    assertThat(rows(spark.read().parquet(ours))).isEqualTo(expected);
    String ancient = "day = date'1011-03-01' AND moment = timestamp'1011-03-01 01:02:03.004'";
    assertThat(rows(inlay().load(ours).where(ancient))).containsExactly(expected.get(10));
  }

  @Test
  void theReadModeDecidesForFilesThatDoNotNameTheirCalendar() throws IOException {
    var schema = MessageTypeParser.parseMessageType("message m { required int32 day (DATE); }");
    String file = path("unknown.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(Path.of(file))).withType(schema).build()) {
      writer.write(new SimpleGroup(schema).append("day", -300_000));
    }

    List<Object> julian = rows(inlay().option("datetimeRebaseMode", "LEGACY").load(file));
    assertThat(julian)
        .isEqualTo(rows(spark.read().option("datetimeRebaseMode", "LEGACY").parquet(file)))
        .isNotEqualTo(rows(inlay().load(file)));
    assertThatThrownBy(() -> rows(inlay().option("datetimeRebaseMode", "EXCEPTION").load(file)))
        .hasStackTraceContaining("READ_ANCIENT_DATETIME");
  }
}
