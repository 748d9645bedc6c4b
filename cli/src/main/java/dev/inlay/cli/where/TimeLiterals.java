package dev.inlay.cli.where;

import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** Parses ISO 8601 dates and times, with a space or a T between the two. */
final class TimeLiterals {
  /** Nanoseconds since 1970 or since midnight, in UTC if an offset was given. */
  record Moment(BigInteger nanos, boolean hasOffset) {}

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(TIME)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private TimeLiterals() {}

  static Moment timestamp(String text) {
    TemporalAccessor parsed = TIMESTAMP.parse(text.replaceFirst(" ", "T"));
    LocalTime time = parsed.query(TemporalQueries.localTime());
    return moment(LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time), parsed);
  }

  static Moment time(String text) {
    TemporalAccessor parsed = TIME.parse(text);
    Moment moment = moment(LocalDate.EPOCH.atTime(LocalTime.from(parsed)), parsed);
    BigInteger day = nanos(LocalDate.EPOCH.plusDays(1).atStartOfDay());
    return new Moment(moment.nanos.mod(day), moment.hasOffset);
  }

  static BigInteger nanos(LocalDateTime utc) {
    return BigInteger.valueOf(utc.toEpochSecond(ZoneOffset.UTC))
        .multiply(BigInteger.valueOf(1_000_000_000))
        .add(BigInteger.valueOf(utc.getLong(ChronoField.NANO_OF_SECOND)));
  }

  private static Moment moment(LocalDateTime local, TemporalAccessor parsed) {
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    return offset == null
        ? new Moment(nanos(local), false)
        : new Moment(nanos(local.minusSeconds(offset.getTotalSeconds())), true);
  }
}
