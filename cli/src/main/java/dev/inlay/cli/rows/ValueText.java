package dev.inlay.cli.rows;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_TIME;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The one spelling of each value, which all formats share. */
final class ValueText {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private ValueText() {}

  static String of(Object value) throws IOException {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof Double number) {
      // The shortest digits that read back exactly, which Java 17's own toString does not promise.
      return NumberOutput.toString(number, true);
    } else if (value instanceof Float number) {
      return NumberOutput.toString(number, true);
    } else if (value instanceof Number) {
      return value.toString();
    } else if (value instanceof byte[] bytes) {
      return escape(bytes);
    } else if (value instanceof List || value instanceof Entries || value instanceof Map) {
      return Json.text(value);
    } else if (value instanceof LocalDateTime timestamp) {
      return ISO_LOCAL_DATE_TIME.format(timestamp);
    } else if (value instanceof Instant instant) {
      return ISO_OFFSET_DATE_TIME.format(instant.atOffset(ZoneOffset.UTC));
    } else if (value instanceof OffsetDateTime timestamp) {
      return ISO_OFFSET_DATE_TIME.format(timestamp);
    } else if (value instanceof LocalTime time) {
      return ISO_LOCAL_TIME.format(time);
    } else if (value instanceof OffsetTime time) {
      return ISO_OFFSET_TIME.format(time);
    }
    return value.toString();
  }

  /** Printable ASCII as it is, and other bytes and the backslash as {@code \xHH}. */
  private static String escape(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length);
    for (byte value : bytes) {
      if (value >= ' ' && value <= '~' && value != '\\') {
        text.append((char) value);
      } else {
        HEX.toHexDigits(text.append("\\x"), value);
      }
    }
    return text.toString();
  }
}
