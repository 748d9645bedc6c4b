package dev.inlay.cli.convert.text;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import dev.inlay.cli.convert.text.ValueType.Kind;
import dev.inlay.pages.VectorBuilder;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Dates, times of day and timestamps in one spelling. */
final class TemporalReading implements Reading {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int NANOS_PER_MICRO = 1_000;

  private final DateSpelling spelling;
  private final @Nullable Kind requested;
  private boolean anyTime;
  private boolean anyLocal;
  private boolean anyOffset;
  private boolean anyShifted;
  private boolean anyNanos;
  private long furthestSecond;
  private @Nullable Cell firstSwappable;

  TemporalReading(DateSpelling spelling, @Nullable Kind requested) {
    this.spelling = spelling;
    this.requested = requested;
  }

  DateSpelling spelling() {
    return spelling;
  }

  /** The first date that would change if its day and month were exchanged. */
  @Nullable Cell firstSwappable() {
    return firstSwappable;
  }

  /** Whether some timestamps have an offset other than zero, which Parquet does not store. */
  boolean anyShifted() {
    return anyShifted;
  }

  @Override
  public boolean accept(Cell cell) {
    TemporalAccessor parsed = spelling.parse(cell.unpadded());
    if (parsed == null) {
      return false;
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    if (firstSwappable == null && date != null && date.getDayOfMonth() != date.getMonthValue()) {
      firstSwappable = cell;
    }
    anyTime |= time != null && !(requested == Kind.DATE && time.equals(LocalTime.MIDNIGHT));
    anyNanos |= time != null && time.get(NANO_OF_SECOND) % NANOS_PER_MICRO != 0;
    anyLocal |= offset == null;
    anyOffset |= offset != null;
    anyShifted |= offset != null && offset.getTotalSeconds() != 0;
    furthestSecond = Math.max(furthestSecond, Math.abs(seconds(parsed)));
    if (requested == Kind.DATE && (anyTime || anyOffset)) {
      return false;
    }
    boolean zonesAgree =
        requested == Kind.TIMESTAMPTZ || !(anyOffset && (anyLocal || requested == Kind.TIMESTAMP));
    return zonesAgree && furthestSecond < Long.MAX_VALUE / unitsPerSecond();
  }

  @Override
  public ValueType type() {
    Kind kind;
    if (requested != null) {
      kind = requested;
    } else if (spelling.equals(DateSpelling.TIME_OF_DAY)) {
      kind = Kind.TIME;
    } else if (anyOffset) {
      kind = Kind.TIMESTAMPTZ;
    } else {
      kind = anyTime ? Kind.TIMESTAMP : Kind.DATE;
    }
    return new ValueType(kind, 0, anyNanos ? ValueType.NANOSECONDS : ValueType.MICROSECONDS);
  }

  @Override
  public String expectation() {
    return "a " + type() + " spelled " + spelling.pattern();
  }

  @Override
  public void store(Cell cell, int repetitionLevel, VectorBuilder column) {
    TemporalAccessor parsed = Objects.requireNonNull(spelling.parse(cell.unpadded()));
    long seconds = seconds(parsed);
    if (type().kind() == Kind.DATE) {
      column.addInt(repetitionLevel, Math.toIntExact(seconds / SECONDS_PER_DAY));
      return;
    }
    LocalTime time = parsed.query(TemporalQueries.localTime());
    int nanos = time == null ? 0 : time.get(NANO_OF_SECOND);
    column.addLong(
        repetitionLevel, seconds * unitsPerSecond() + (anyNanos ? nanos : nanos / NANOS_PER_MICRO));
  }

  private long unitsPerSecond() {
    return anyNanos ? NANOS_PER_SECOND : MICROS_PER_SECOND;
  }

  private static long seconds(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    return (date == null ? 0 : date.toEpochDay() * SECONDS_PER_DAY)
        + (time == null ? 0 : time.toSecondOfDay())
        - (offset == null ? 0 : offset.getTotalSeconds());
  }
}
