package dev.inlay.compat.readers;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the JDK's value types into the protocol's JSON. */
public final class Values {
  private Values() {}

  /** The answer to a count. */
  public static JsonArray count(long rows) {
    return array(List.of(List.of(rows)));
  }

  /** Rows, or a list, a struct's fields, a map's entries or an entry's key and value. */
  public static JsonArray array(Iterable<? extends @Nullable Object> values) {
    JsonArray array = new JsonArray();
    for (Object value : values) {
      array.add(of(value));
    }
    return array;
  }

  private static JsonElement of(@Nullable Object value) {
    if (value == null) {
      return JsonNull.INSTANCE;
    } else if (value instanceof Boolean flag) {
      return new JsonPrimitive(flag);
    } else if (value instanceof Iterable<?> values) {
      return array(values);
    }
    return new JsonPrimitive(text(value));
  }

  private static String text(Object value) {
    if (value instanceof Float single) {
      return Double.toString(single.doubleValue());
    } else if (value instanceof Number) {
      return value.toString();
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof String string) {
      return text(string.getBytes(StandardCharsets.UTF_8));
    } else if (value instanceof UUID) {
      return value.toString().replace("-", "");
    } else if (value instanceof LocalDate date) {
      return Long.toString(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      return time.toNanoOfDay() + "ns";
    } else if (value instanceof OffsetTime time) {
      return text(time.toLocalTime());
    } else if (value instanceof Instant instant) {
      return ChronoUnit.NANOS.between(Instant.EPOCH, instant) + "ns";
    } else if (value instanceof OffsetDateTime timestamp) {
      return text(timestamp.toInstant());
    } else if (value instanceof LocalDateTime timestamp) {
      return text(timestamp.toInstant(ZoneOffset.UTC));
    }
    // An Error, so that a gap in an adapter is never taken for the reader failing loudly.
    throw new AssertionError("No JSON form for " + value.getClass());
  }
}
