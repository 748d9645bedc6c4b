package dev.inlay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Jobs about calendars and time zones. */
final class TimeJobs {
  static final List<Job> ALL =
      List.of(
          new Job("the Julian calendar in INT96", trial -> julian(trial, "INT96")),
          new Job("the Julian calendar in micros", trial -> julian(trial, "TIMESTAMP_MICROS")),
          new Job("the Julian calendar in millis", trial -> julian(trial, "TIMESTAMP_MILLIS")),
          new Job("files that do not name their calendar", TimeJobs::unknownCalendar),
          new Job("INT96 under Impala's conversion", TimeJobs::int96));

  private TimeJobs() {}

  private static void julian(Trial trial, String timestampType) {
    Dataset<Row> years =
        trial.table(
            99,
            "make_date(int(id) * 101 + 1, 3, 1) AS day",
            "make_timestamp(int(id) * 101 + 1, 3, 1, 1, 2, 3.004) AS moment");
    trial.set("spark.sql.parquet.outputTimestampType", timestampType);
    writeMode(trial, "EXCEPTION");
    trial.refuses("ancient", () -> trial.write(years.select("moment")).save(trial.path("refused")));
    writeMode(trial, "LEGACY");
    trial.write(years).option("layout", "dual").save(trial.path("years"));

    assertThat(trial.see("SELECT * FROM parquet.`$folder/years`").rows())
        .isEqualTo(SparkFixture.rows(years));
    trial.seeFromSandbox(
        "SELECT * FROM $source.`$folder/years` WHERE day > date'1950-01-01' OR"
            + " (day = date'1011-03-01' AND moment = timestamp'1011-03-01 01:02:03.004')");
  }

  private static void writeMode(Trial trial, String mode) {
    trial.set("spark.sql.parquet.datetimeRebaseModeInWrite", mode);
    trial.set("spark.sql.parquet.int96RebaseModeInWrite", mode);
  }

  private static void unknownCalendar(Trial trial) throws IOException {
    var schema = MessageTypeParser.parseMessageType("message m { required int32 day (DATE); }");
    String file = trial.path("unknown.parquet");
    try (var writer = ExampleParquetWriter.builder(new Path(file)).withType(schema).build()) {
      writer.write(new SimpleGroup(schema).append("day", -300_000));
    }
    for (String mode : List.of("LEGACY", "CORRECTED")) {
      trial.see(mode, trial.read().option("datetimeRebaseMode", mode).load(file));
    }
    trial.set("spark.sql.parquet.datetimeRebaseModeInRead", "EXCEPTION");
    trial.refuses("SELECT * FROM $source.`$folder/unknown.parquet`");
  }

  private static void int96(Trial trial) {
    Dataset<Row> times =
        trial.table(50, "timestamp_seconds(id * 9999999) AS t").selectExpr("t", "array(t) AS list");
    trial.set("spark.sql.parquet.int96TimestampConversion", true);
    for (String layout : List.of("standard", "dual")) {
      trial.write(times).option("layout", layout).save(trial.path(layout));
      assertThat(trial.see("SELECT * FROM parquet.`$folder/%s`".formatted(layout)).rows())
          .isEqualTo(SparkFixture.rows(times));
    }
    trial.save("compact", times);
    trial.seeFromSandbox("SELECT * FROM compact");

    String key = "spark.sql.parquet.outputTimestampType";
    trial.write(times).options(Map.of(key, "TIMESTAMP_MICROS")).save(trial.path("micros"));
    trial.attempt(
        "the write's own setting",
        () -> trial.see("micros", trial.read().schema("t bigint").load(trial.path("micros"))));
  }
}
