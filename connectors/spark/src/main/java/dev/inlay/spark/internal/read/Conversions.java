package dev.inlay.spark.internal.read;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.parquet.types.SlotReader;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.catalyst.util.DateTimeConstants;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** Which Parquet types can be read as which Spark types, and how. */
public final class Conversions {
  /** For files whose dates and timestamps are right as stored. */
  public static final Conversions GREGORIAN = new Conversions(Calendars.GREGORIAN);

  private static final Function<Assembled, ColumnVector> AS_STORED = Assembled::values;

  private final Calendars calendars;

  Conversions(Calendars calendars) {
    this.calendars = calendars;
  }

  /** Null if Spark cannot read the one as the other. */
  public @Nullable Function<Assembled, org.apache.spark.sql.vectorized.ColumnVector> view(
      LeafType stored, DataType wanted) {
    Function<Assembled, ColumnVector> values = find(stored, wanted);
    return values == null ? null : leaf -> new LeafVector(wanted, leaf, values.apply(leaf));
  }

  /** Shows 16 bytes as a UUID's text. */
  public static org.apache.spark.sql.vectorized.ColumnVector uuidText(Assembled leaf) {
    Function<Assembled, ColumnVector> text =
        ComputedValues.bytes(
            (uuids, slot) -> {
              ByteBuffer halves = ByteBuffer.wrap(uuids.getBytes(slot));
              return new UUID(halves.getLong(), halves.getLong()).toString().getBytes(US_ASCII);
            });
    return new LeafVector(DataTypes.StringType, leaf, text.apply(leaf));
  }

  private @Nullable Function<Assembled, ColumnVector> find(LeafType stored, DataType wanted) {
    if (wanted instanceof DecimalType decimal) {
      return toDecimal(stored, decimal);
    }
    return switch (stored.physical()) {
      case BOOLEAN -> wanted instanceof BooleanType ? AS_STORED : null;
      case INT32 -> fromInt32(stored, wanted);
      case INT64 -> fromInt64(stored, wanted);
      case INT96 -> fromInt96(wanted);
      case FLOAT ->
          wanted instanceof DoubleType
              ? ComputedValues.longs(
                  (floats, slot) -> Double.doubleToRawLongBits(floats.getFloat(slot)))
              : wanted instanceof FloatType ? AS_STORED : null;
      case DOUBLE -> wanted instanceof DoubleType ? AS_STORED : null;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          wanted instanceof StringType || wanted instanceof BinaryType ? AS_STORED : null;
    };
  }

  private @Nullable Function<Assembled, ColumnVector> fromInt32(LeafType stored, DataType wanted) {
    if (stored.scale() != 0) {
      return null;
    }
    long mask = stored.kind() == LeafKind.UNSIGNED ? 0xffffffffL : -1;
    IntUnaryOperator rebase = calendars.days();
    if (wanted instanceof LongType) {
      return ComputedValues.longs((ints, slot) -> ints.getInt(slot) & mask);
    } else if (wanted instanceof DoubleType) {
      return ComputedValues.longs(
          (ints, slot) -> Double.doubleToRawLongBits((double) (ints.getInt(slot) & mask)));
    } else if (wanted instanceof DateType && rebase != null) {
      return ComputedValues.ints((days, slot) -> rebase.applyAsInt(days.getInt(slot)));
    } else if (wanted instanceof TimestampNTZType && stored.kind() == LeafKind.DATE) {
      IntUnaryOperator day = rebase == null ? IntUnaryOperator.identity() : rebase;
      return ComputedValues.longs(
          (days, slot) ->
              Math.multiplyExact(
                  DateTimeConstants.MICROS_PER_DAY, day.applyAsInt(days.getInt(slot))));
    }
    return wanted instanceof IntegralType
            || wanted instanceof DateType
            || wanted instanceof YearMonthIntervalType
        ? AS_STORED
        : null;
  }

  private @Nullable Function<Assembled, ColumnVector> fromInt64(LeafType stored, DataType wanted) {
    if (wanted instanceof LongType || wanted instanceof DayTimeIntervalType) {
      return AS_STORED;
    }
    if (stored.kind() != LeafKind.TIMESTAMP
        || stored.unit() == ChronoUnit.NANOS
        || !(wanted instanceof TimestampType || wanted instanceof TimestampNTZType)) {
      return null;
    }
    LongUnaryOperator rebase = wanted instanceof TimestampType ? calendars.micros() : null;
    long factor = stored.unit() == ChronoUnit.MILLIS ? DateTimeConstants.MICROS_PER_MILLIS : 1;
    if (rebase == null && factor == 1) {
      return AS_STORED;
    }
    LongUnaryOperator micros = rebase == null ? LongUnaryOperator.identity() : rebase;
    return ComputedValues.longs(
        (times, slot) -> micros.applyAsLong(Math.multiplyExact(times.getLong(slot), factor)));
  }

  private @Nullable Function<Assembled, ColumnVector> fromInt96(DataType wanted) {
    if (!(wanted instanceof TimestampType || wanted instanceof TimestampNTZType)) {
      return null;
    }
    LongUnaryOperator adjust =
        wanted instanceof TimestampType ? calendars.int96Micros() : LongUnaryOperator.identity();
    return ComputedValues.longs(
        (times, slot) -> {
          long nanos = Bytes.getLong(times.data(), times.start(slot));
          int day = Bytes.getInt(times.data(), times.start(slot) + Long.BYTES);
          return adjust.applyAsLong(DateTimeUtils.fromJulianDay(day, nanos));
        });
  }

  /** A decimal or an integer can be read as any decimal that holds all of its digits. */
  private static @Nullable Function<Assembled, ColumnVector> toDecimal(
      LeafType stored, DecimalType wanted) {
    PhysicalType physical = stored.physical();
    boolean isInteger = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
    int precision = physical == PhysicalType.INT32 ? 10 : 20;
    int scale = 0;
    if (stored.kind() == LeafKind.DECIMAL) {
      precision = stored.precision();
      scale = stored.scale();
    } else if (stored.kind() != LeafKind.SIGNED && stored.kind() != LeafKind.UNSIGNED) {
      return null;
    }
    int addedScale = wanted.scale() - scale;
    if (addedScale < 0 || wanted.precision() - precision < addedScale) {
      return null;
    }
    boolean unsigned = stored.kind() == LeafKind.UNSIGNED;
    boolean small = wanted.precision() <= Decimal.MAX_LONG_DIGITS();
    if (addedScale == 0 && !unsigned && small == isInteger) {
      return AS_STORED;
    }
    BigInteger factor = BigInteger.TEN.pow(addedScale);
    BigInteger range = BigInteger.ONE.shiftLeft(physical == PhysicalType.INT32 ? 32 : 64);
    BiFunction<ColumnVector, Integer, BigInteger> digits =
        (values, slot) -> {
          BigInteger unscaled = SlotReader.unscaled(values, slot);
          return (unsigned ? unscaled.mod(range) : unscaled).multiply(factor);
        };
    return small
        ? ComputedValues.longs((values, slot) -> digits.apply(values, slot).longValueExact())
        : ComputedValues.bytes((values, slot) -> digits.apply(values, slot).toByteArray());
  }
}
