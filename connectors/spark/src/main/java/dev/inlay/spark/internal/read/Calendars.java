package dev.inlay.spark.internal.read;

import dev.inlay.parquet.InlayFile;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.catalyst.util.RebaseDateTime.RebaseSpec;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Spark's rules for the dates and timestamps in one file, which older writers count in the Julian
 * calendar. A null operator means that the values are right as stored.
 */
final class Calendars {
  private static final String FORMAT = "Parquet";

  private final RebaseSpec datetime;
  private final RebaseSpec int96;
  private final @Nullable ZoneId int96Zone;

  Calendars(InlayFile file, ReadSettings settings) {
    Map<String, String> footer = file.metadata();
    datetime = DataSourceUtils.datetimeRebaseSpec(footer::get, settings.datetimeRebaseMode());
    int96 = DataSourceUtils.int96RebaseSpec(footer::get, settings.int96RebaseMode());
    // The zone conversion is meant for Impala's files, and never for what Spark or Hive wrote.
    boolean fromJava =
        String.valueOf(file.createdBy()).startsWith("parquet-mr")
            || footer.containsKey("org.apache.spark.version");
    int96Zone =
        settings.convertInt96Zone() && !fromJava
            ? DateTimeUtils.getZoneId(settings.sessionZone())
            : null;
  }

  @Nullable IntUnaryOperator days() {
    if (isCorrected(datetime)) {
      return null;
    }
    Function1<Object, Object> rebase =
        DataSourceUtils.createDateRebaseFuncInRead(datetime.mode(), FORMAT);
    int switchDay = RebaseDateTime.lastSwitchJulianDay();
    return day -> day >= switchDay ? day : (Integer) rebase.apply(day);
  }

  @Nullable LongUnaryOperator micros() {
    return isCorrected(datetime) ? null : rebase(datetime, FORMAT);
  }

  LongUnaryOperator int96Micros() {
    LongUnaryOperator rebase = rebase(int96, FORMAT + " INT96");
    ZoneId zone = int96Zone;
    return zone == null
        ? rebase
        : rebase.andThen(micros -> DateTimeUtils.convertTz(micros, zone, ZoneOffset.UTC));
  }

  private static LongUnaryOperator rebase(RebaseSpec spec, String format) {
    Function1<Object, Object> rebase =
        DataSourceUtils.createTimestampRebaseFuncInRead(spec, format);
    long switchMicros = RebaseDateTime.lastSwitchJulianTs();
    return micros -> micros >= switchMicros ? micros : (Long) rebase.apply(micros);
  }

  private static boolean isCorrected(RebaseSpec spec) {
    return spec.mode().toString().equals("CORRECTED");
  }
}
