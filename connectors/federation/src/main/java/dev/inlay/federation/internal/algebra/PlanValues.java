package dev.inlay.federation.internal.algebra;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;

/** Reads the types and values in a plan that DuckDB has serialized. */
final class PlanValues {
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  private PlanValues() {}

  static DuckType type(JsonNode type) {
    String id = type.path("id").asText().replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ");
    JsonNode details = type.path("type_info");
    if (!details.path("collation").asText("").isEmpty()) {
      throw new Unplannable("a collation");
    } else if (!details.path("alias").asText("").isEmpty()) {
      return Kind.OTHER.type();
    } else if (id.equals("DECIMAL")) {
      return DuckType.decimal(details.path("width").asInt(), details.path("scale").asInt());
    }
    return Arrays.stream(Kind.values())
        .filter(kind -> kind.name().equals(id))
        .findFirst()
        .orElse(Kind.OTHER)
        .type();
  }

  /** The type of a value that SQL must be able to make. */
  static DuckType nameableType(JsonNode type) {
    DuckType read = type(type);
    if (read.is(Kind.OTHER)) {
      throw new Unplannable("an expression of type " + type.path("id").asText());
    }
    return read;
  }

  static Constant constant(JsonNode value) {
    DuckType type = nameableType(value.path("type"));
    return new Constant(
        type, value.path("is_null").asBoolean() ? null : text(type, value.path("value")));
  }

  private static String text(DuckType type, JsonNode value) {
    if (type.isExact()) {
      BigInteger unscaled =
          value.isObject()
              ? value.path("upper").bigIntegerValue().shiftLeft(64).add(lower(value))
              : value.bigIntegerValue();
      return new BigDecimal(unscaled, type.scale()).toPlainString();
    }
    return switch (type.kind()) {
      case FLOAT, DOUBLE -> Double.toString(value.doubleValue());
      case BLOB -> hexadecimal(value.asText());
      case DATE -> moment(value.asLong(), ChronoUnit.DAYS, Integer.MAX_VALUE);
      case TIMESTAMP, TIMESTAMPTZ -> moment(value.asLong(), ChronoUnit.MICROS, Long.MAX_VALUE);
      case TIMESTAMP_NS -> moment(value.asLong(), ChronoUnit.NANOS, Long.MAX_VALUE);
      case TIME ->
          value.asLong() == ChronoUnit.DAYS.getDuration().toNanos() / 1000
              ? "24:00:00"
              : DateTimeFormatter.ISO_LOCAL_TIME.format(
                  LocalTime.ofNanoOfDay(value.asLong() * 1000));
      case UUID ->
          new UUID(value.path("upper").asLong() ^ Long.MIN_VALUE, lower(value).longValue())
              .toString();
      case INTERVAL ->
          "%s months %s days %s microseconds"
              .formatted(value.path("months"), value.path("days"), value.path("micros"));
      default -> value.asText();
    };
  }

  private static BigInteger lower(JsonNode value) {
    return value.path("lower").bigIntegerValue();
  }

  private static String moment(long count, ChronoUnit unit, long infinity) {
    if (count == infinity || count == -infinity) {
      return count < 0 ? "-infinity" : "infinity";
    }
    LocalDateTime moment = EPOCH.plus(count, unit);
    if (moment.getYear() < 1 || moment.getYear() > 9999) {
      throw new Unplannable("a constant outside the years 1 to 9999");
    }
    return unit == ChronoUnit.DAYS
        ? moment.toLocalDate().toString()
        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
  }

  /** DuckDB spells a byte as itself, or as a backslash, an x and two digits. */
  private static String hexadecimal(String spelled) {
    var digits = new StringBuilder();
    int at = 0;
    while (at < spelled.length()) {
      char next = spelled.charAt(at);
      digits.append(
          next == '\\'
              ? spelled.substring(at + 2, at + 4)
              : HexFormat.of().toHexDigits((byte) next));
      at += next == '\\' ? 4 : 1;
    }
    return digits.toString();
  }
}
