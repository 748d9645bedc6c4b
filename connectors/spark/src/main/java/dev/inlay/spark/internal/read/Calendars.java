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
  static final Calendars GREGORIAN = new Calendars();

  private static final String FORMAT = "Parquet";

  /** The one release that wrote Spark's timestamps under a name that Spark takes for Impala. */
  private static final String FIRST_RELEASE = "inlay version 0.1.0 (build format-1)";

  private final RebaseSpec datetime;
  private final RebaseSpec int96;
  private final @Nullable ZoneId int96Zone;

  private Calendars() {
    datetime = DataSourceUtils.datetimeRebaseSpec(key -> null, "CORRECTED");
    int96 = datetime;
    int96Zone = null;
  }

  Calendars(InlayFile file, ReadSettings settings) {
    Map<String, String> footer = file.metadata();
    datetime = DataSourceUtils.datetimeRebaseSpec(footer::get, settings.datetimeRebaseMode());
    int96 = DataSourceUtils.int96RebaseSpec(footer::get, settings.int96RebaseMode());
    // The conversion is meant for Impala's files, and Spark tells them by the writer's name alone.
    String writer = String.valueOf(file.createdBy());
    boolean fromJava =
        writer.startsWith("parquet-mr")
            || (writer.equals(FIRST_RELEASE) && footer.containsKey("org.apache.spark.version"));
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
