package dev.inlay.cli.values;

import dev.inlay.pages.ColumnVector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;

/** Parquet's times, timestamps and intervals as {@code java.time} values. */
public final class Times {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private Times() {}

  public static ChronoUnit unit(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> ChronoUnit.MILLIS;
      case MICROS -> ChronoUnit.MICROS;
      case NANOS -> ChronoUnit.NANOS;
    };
  }

  /**
   * An INT96 timestamp. The sum of microseconds may wrap, which undoes the same wrap in Spark's
   * writer near the end of its range, in the year 294247.
   */
  public static LocalDateTime int96(ColumnVector vector, int slot) {
    ByteBuffer bytes =
        ByteBuffer.wrap(vector.data(), vector.start(slot), 12).order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    long micros = (bytes.getInt() - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanos / 1000;
    Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS).plusNanos(nanos % 1000);
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  /** DuckDB stores SQL's infinite dates and timestamps as the largest count and its negation. */
  static Object date(int days) {
    return Math.abs(days) == Integer.MAX_VALUE ? infinity(days) : LocalDate.ofEpochDay(days);
  }

  private static String infinity(long sign) {
    return sign > 0 ? "infinity" : "-infinity";
  }

  static Object timestamp(long count, TimeUnit unit, boolean utc) {
    // In nanoseconds the largest count is a real time, in 2262, which pandas uses as its maximum.
    if (Math.abs(count) == Long.MAX_VALUE && unit != TimeUnit.NANOS) {
      return infinity(count);
    }
    Instant instant = Instant.EPOCH.plus(count, unit(unit));
    return utc ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  /** A time of day. SQL allows 24:00:00; anything else outside a day is shown as a duration. */
  static Object time(long count, TimeUnit unit, boolean utc) {
    Duration sinceMidnight = Duration.of(count, unit(unit));
    if (sinceMidnight.equals(Duration.ofDays(1))) {
      return utc ? "24:00:00Z" : "24:00:00";
    } else if (sinceMidnight.isNegative() || sinceMidnight.toDays() > 0) {
      return sinceMidnight;
    }
    LocalTime time = LocalTime.MIDNIGHT.plus(sinceMidnight);
    return utc ? time.atOffset(ZoneOffset.UTC) : time;
  }

  /** Months, days and milliseconds as an ISO 8601 duration. */
  static String interval(ByteBuffer bytes) {
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    long months = Integer.toUnsignedLong(bytes.getInt());
    long days = Integer.toUnsignedLong(bytes.getInt());
    BigDecimal seconds = BigDecimal.valueOf(Integer.toUnsignedLong(bytes.getInt()), 3);
    return "P" + months + "M" + days + "DT" + seconds.stripTrailingZeros().toPlainString() + "S";
  }
}
