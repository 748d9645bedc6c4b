package dev.inlay.adbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.duckdb.SqlTime;
import dev.inlay.parquet.types.Times;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.Date;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Bound Arrow values as SQL parameters that equal them exactly, one list for each execution. */
record Parameters(List<List<@Nullable Object>> rows) {
  static final Parameters NONE = new Parameters(List.of(List.of()));

  private static final int MOST_DIGITS = 38;
  private static final long NANOS_PER_DAY = Times.MICROS_PER_DAY * 1000;

  static Parameters of(VectorSchemaRoot bound) throws UnsupportedTypeException {
    var rows = new ArrayList<List<@Nullable Object>>();
    for (int row = 0; row < bound.getRowCount(); row++) {
      rows.add(new ArrayList<>());
    }
    for (int column = 0; column < bound.getFieldVectors().size(); column++) {
      FieldVector vector = bound.getVector(column);
      if (vector.getField().getDictionary() != null) {
        throw new UnsupportedTypeException(vector.getName(), "cannot bind dictionary codes");
      } else if (vector instanceof ExtensionTypeVector<?> extension) {
        vector = extension.getUnderlyingVector();
      }
      boolean nanos = needsNanos(vector, rows.size());
      for (int row = 0; row < rows.size(); row++) {
        try {
          rows.get(row).add(vector.isNull(row) ? null : value(vector, row, nanos));
        } catch (ArithmeticException | CharacterCodingException inexact) {
          throw new UnsupportedTypeException(
              vector.getName(),
              "cannot bind row %d: DuckDB has no value equal to this %s"
                  .formatted(row + 1, vector.getField().getType()));
        }
      }
    }
    return new Parameters(rows);
  }

  /** Nanoseconds span few years, so they are asked for only where a value needs them. */
  private static boolean needsNanos(FieldVector vector, int rows) {
    ArrowType type = vector.getField().getType();
    boolean inNanos =
        (type instanceof ArrowType.Time time && time.getUnit() == TimeUnit.NANOSECOND)
            || (type instanceof ArrowType.Timestamp stamp
                && stamp.getUnit() == TimeUnit.NANOSECOND);
    return inNanos
        && IntStream.range(0, rows)
            .anyMatch(row -> !vector.isNull(row) && count(vector, row) % 1000 != 0);
  }

  private static Object value(FieldVector vector, int row, boolean inNanos)
      throws UnsupportedTypeException, CharacterCodingException {
    ArrowType type = vector.getField().getType();
    return switch (type.getTypeID()) {
      case Bool, Binary, LargeBinary, BinaryView, FixedSizeBinary -> vector.getObject(row);
      case Utf8, LargeUtf8, Utf8View ->
          UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(((VariableWidthFieldVector) vector).get(row)))
              .toString();
      case FloatingPoint ->
          vector instanceof Float2Vector half ? half.getValueAsFloat(row) : vector.getObject(row);
      case Int ->
          vector instanceof UInt8Vector unsigned
              ? new BigDecimal(unsigned.getObjectNoOverflow(row))
              : Long.valueOf(((BaseIntVector) vector).getValueAsLong(row));
      case Decimal -> decimal((BigDecimal) vector.getObject(row));
      case Date -> date(count(vector, row), ((ArrowType.Date) type).getUnit());
      case Time -> time(count(vector, row), ((ArrowType.Time) type).getUnit(), inNanos);
      case Timestamp -> timestamp(count(vector, row), (ArrowType.Timestamp) type, inNanos);
      default -> throw new UnsupportedTypeException(vector.getName(), "cannot bind a " + type);
    };
  }

  private static long count(FieldVector vector, int row) {
    return ((BaseFixedWidthVector) vector).getTypeWidth() == Integer.BYTES
        ? vector.getDataBuffer().getInt(4L * row)
        : vector.getDataBuffer().getLong(8L * row);
  }

  private static BigDecimal decimal(BigDecimal value) {
    BigDecimal fitted = value;
    if (Math.max(value.precision(), value.scale()) > MOST_DIGITS) {
      fitted = value.stripTrailingZeros();
    }
    long digits = (long) fitted.precision() - Math.min(fitted.scale(), 0);
    require(Math.max(digits, fitted.scale()) <= MOST_DIGITS);
    return fitted.setScale(Math.max(fitted.scale(), 0));
  }

  private static SqlTime date(long count, DateUnit unit) {
    long perDay = unit == DateUnit.DAY ? 1 : Times.MICROS_PER_DAY / 1000;
    require(count % perDay == 0);
    return new SqlTime(SqlTime.Type.DATE, Math.toIntExact(count / perDay));
  }

  private static SqlTime time(long count, TimeUnit unit, boolean inNanos) {
    long nanos = Math.multiplyExact(count, nanosIn(unit));
    require(nanos >= 0 && nanos <= NANOS_PER_DAY);
    return inNanos
        ? new SqlTime(SqlTime.Type.TIME_NS, nanos)
        : new SqlTime(SqlTime.Type.TIME, nanos / 1000);
  }

  private static SqlTime timestamp(long count, ArrowType.Timestamp type, boolean inNanos) {
    if (inNanos) {
      return new SqlTime(
          isZoned(type) ? SqlTime.Type.TIMESTAMPTZ_NS : SqlTime.Type.TIMESTAMP_NS, count);
    }
    boolean infinite = Math.abs(count) == Long.MAX_VALUE;
    long micros =
        type.getUnit() == TimeUnit.NANOSECOND
            ? count / 1000
            : infinite ? count : Math.multiplyExact(count, nanosIn(type.getUnit()) / 1000);
    return new SqlTime(isZoned(type) ? SqlTime.Type.TIMESTAMPTZ : SqlTime.Type.TIMESTAMP, micros);
  }

  private static boolean isZoned(ArrowType.Timestamp type) {
    return !Objects.toString(type.getTimezone(), "").isEmpty();
  }

  private static long nanosIn(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> 1_000_000_000;
      case MILLISECOND -> 1_000_000;
      case MICROSECOND -> 1000;
      case NANOSECOND -> 1;
    };
  }

  private static void require(boolean exact) {
    if (!exact) {
      throw new ArithmeticException();
    }
  }
}
