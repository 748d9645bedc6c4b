package dev.inlay.adbc;

import dev.inlay.arrow.UnsupportedTypeException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Turns bound Arrow values into JDBC parameters. */
final class Parameters {
  private Parameters() {}

  /** One list of values for each row. */
  static List<List<@Nullable Object>> rows(VectorSchemaRoot bound) throws UnsupportedTypeException {
    var rows = new ArrayList<List<@Nullable Object>>();
    for (int row = 0; row < bound.getRowCount(); row++) {
      var values = new ArrayList<@Nullable Object>();
      for (FieldVector vector : bound.getFieldVectors()) {
        values.add(vector.isNull(row) ? null : value(vector, row));
      }
      rows.add(values);
    }
    return rows;
  }

  private static Object value(FieldVector vector, int row) throws UnsupportedTypeException {
    ArrowType type = vector.getField().getType();
    if (vector.getField().getDictionary() != null) {
      throw new UnsupportedTypeException(vector.getName(), "cannot bind dictionary codes");
    }
    return switch (type.getTypeID()) {
      case Bool, Decimal, Binary, LargeBinary, BinaryView, FixedSizeBinary -> vector.getObject(row);
      case Utf8, LargeUtf8, Utf8View -> vector.getObject(row).toString();
      case FloatingPoint ->
          vector instanceof Float2Vector half ? half.getValueAsFloat(row) : vector.getObject(row);
      case Int ->
          vector instanceof UInt8Vector unsigned
              ? new BigDecimal(unsigned.getObjectNoOverflow(row))
              : Long.valueOf(((BaseIntVector) vector).getValueAsLong(row));
      case Date ->
          vector instanceof DateDayVector days
              ? LocalDate.ofEpochDay(days.get(row))
              : ((LocalDateTime) vector.getObject(row)).toLocalDate();
      case Time -> time(vector, (ArrowType.Time) type, row);
      case Timestamp -> timestamp((TimeStampVector) vector, (ArrowType.Timestamp) type, row);
      default -> throw new UnsupportedTypeException(vector.getName(), "cannot bind a " + type);
    };
  }

  // The JDBC driver drops nanoseconds, so values that have them go as text, which DuckDB casts.

  private static Object time(FieldVector vector, ArrowType.Time type, int row) {
    long ticks =
        type.getBitWidth() == 32
            ? vector.getDataBuffer().getInt(4L * row)
            : vector.getDataBuffer().getLong(8L * row);
    LocalTime time = LocalTime.MIDNIGHT.plus(ticks, unit(type.getUnit()));
    return time.toNanoOfDay() % 1000 == 0 ? time : time.toString();
  }

  private static Object timestamp(TimeStampVector vector, ArrowType.Timestamp type, int row) {
    var utc = Instant.EPOCH.plus(vector.get(row), unit(type.getUnit())).atOffset(ZoneOffset.UTC);
    Object value = type.getTimezone() == null ? utc.toLocalDateTime() : utc;
    return utc.getNano() % 1000 == 0 ? value : value.toString();
  }

  private static ChronoUnit unit(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> ChronoUnit.SECONDS;
      case MILLISECOND -> ChronoUnit.MILLIS;
      case MICROSECOND -> ChronoUnit.MICROS;
      case NANOSECOND -> ChronoUnit.NANOS;
    };
  }
}
