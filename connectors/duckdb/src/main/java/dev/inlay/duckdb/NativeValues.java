package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns DuckDB's single values into Java's, and back. */
final class NativeValues {
  /** A DUCKDB_V2_LOGICAL_TYPE_ID. */
  static final int ANY = 3;

  private NativeValues() {}

  static boolean isNull(Call call, long value) throws SQLException {
    return call.word(CApi.valueIsNull(value, call.out, call.error)) != 0;
  }

  static String typeName(Call call, long value) throws SQLException {
    int status = CApi.valueGetLogicalType(value, call.out, call.error);
    return call.typeName(call.owned(status, CApi::logicalTypeDestroy));
  }

  /**
   * A value as a constant in a condition, or an opaque term if no stored value compares with it.
   */
  static Term constant(Call call, long value) throws SQLException {
    if (isNull(call, value)) {
      return new Term.Constant(null);
    }
    long[] out = call.out;
    long[] error = call.error;
    String type = typeName(call, value);
    Object literal =
        switch (type) {
          case "BOOLEAN" -> Boolean.valueOf(call.valueText(value));
          case "FLOAT" ->
              Float.intBitsToFloat((int) call.word(CApi.valueGetFloat(value, out, error)));
          case "DOUBLE" ->
              Double.longBitsToDouble(call.word(CApi.valueGetDouble(value, out, error)));
          case "VARCHAR" -> call.bytes(CApi.valueGetVarchar(value, out, error));
          case "BLOB" -> call.bytes(CApi.valueGetBlob(value, out, error));
          case "UUID" -> UUID.fromString(call.valueText(value));
          case "DATE" -> days((int) call.word(CApi.valueGetDate(value, out, error)));
          case "TIME" -> micros(call.word(CApi.valueGetTime(value, out, error)));
          case "TIME_NS" -> nanos(call.word(CApi.valueGetTimeNs(value, out, error)));
          case "TIMESTAMP" -> micros(call.word(CApi.valueGetTimestamp(value, out, error)));
          case "TIMESTAMP_NS" -> nanos(call.word(CApi.valueGetTimestampNs(value, out, error)));
          case "TIMESTAMP WITH TIME ZONE" ->
              micros(call.word(CApi.valueGetTimestampTz(value, out, error)));
          case "TIMESTAMPTZ_NS" -> nanos(call.word(CApi.valueGetTimestampTzNs(value, out, error)));
          default -> SqlTypes.isExactNumber(type) ? new BigDecimal(call.valueText(value)) : null;
        };
    return literal == null ? new Term.Opaque() : new Term.Constant(literal);
  }

  // The largest count and its negation are infinite, which is no distance from the epoch.

  private static @Nullable Duration days(int count) {
    return Math.abs((long) count) >= Integer.MAX_VALUE ? null : Duration.ofDays(count);
  }

  private static @Nullable Duration micros(long count) {
    return isFinite(count) ? Duration.of(count, ChronoUnit.MICROS) : null;
  }

  private static @Nullable Duration nanos(long count) {
    return isFinite(count) ? Duration.ofNanos(count) : null;
  }

  private static boolean isFinite(long count) {
    return count > -Long.MAX_VALUE && count < Long.MAX_VALUE;
  }

  /** A value that lasts as long as the call, for one of {@link SqlQuery#execute}'s parameters. */
  static long create(Call call, long factory, @Nullable Object value) throws SQLException {
    long[] out = call.out;
    long[] error = call.error;
    int status;
    if (value == null) {
      status = CApi.valueCreateNull(factory, call.type(factory, "\"NULL\""), out, error);
    } else if (value instanceof Boolean flag) {
      status = CApi.valueCreateBool(factory, (byte) (flag ? 1 : 0), out, error);
    } else if (value instanceof Long || value instanceof Integer) {
      status = CApi.valueCreateBigint(factory, ((Number) value).longValue(), out, error);
    } else if (value instanceof Float number) {
      status = CApi.valueCreateFloat(factory, number, out, error);
    } else if (value instanceof Double number) {
      status = CApi.valueCreateDouble(factory, number, out, error);
    } else if (value instanceof BigDecimal number) {
      status = createDecimal(call, factory, number.setScale(Math.max(number.scale(), 0)));
    } else if (value instanceof String text) {
      status = CApi.valueCreateVarchar(factory, call.string(text), out, error);
    } else if (value instanceof byte[] bytes) {
      status = CApi.valueCreateBlob(factory, call.string(bytes), out, error);
    } else if (value instanceof SqlTime time) {
      status = createTime(factory, time, out, error);
    } else {
      throw new IllegalArgumentException("a parameter cannot be a " + value.getClass().getName());
    }
    return call.owned(status, CApi::valueDestroy);
  }

  private static int createDecimal(Call call, long factory, BigDecimal number) {
    int width = Math.max(number.precision(), number.scale());
    if (width > 38) {
      throw new IllegalArgumentException(number + " has more than DuckDB's 38 digits");
    }
    BigInteger unscaled = number.unscaledValue();
    long[] halves = {unscaled.longValue(), unscaled.shiftRight(Long.SIZE).longValue()};
    return CApi.valueCreateDecimal(
        factory, halves, (byte) width, (byte) number.scale(), call.out, call.error);
  }

  private static int createTime(long factory, SqlTime time, long[] out, long[] error) {
    long count = time.count();
    return switch (time.type()) {
      case DATE -> CApi.valueCreateDate(factory, Math.toIntExact(count), out, error);
      case TIME -> CApi.valueCreateTime(factory, count, out, error);
      case TIME_NS -> CApi.valueCreateTimeNs(factory, count, out, error);
      case TIMESTAMP -> CApi.valueCreateTimestamp(factory, count, out, error);
      case TIMESTAMP_NS -> CApi.valueCreateTimestampNs(factory, count, out, error);
      case TIMESTAMPTZ -> CApi.valueCreateTimestampTz(factory, count, out, error);
      case TIMESTAMPTZ_NS -> CApi.valueCreateTimestampTzNs(factory, count, out, error);
    };
  }
}
