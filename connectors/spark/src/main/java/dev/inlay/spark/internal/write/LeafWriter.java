package dev.inlay.spark.internal.write;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.unknownType;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.VectorBuilder;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;

/**
 * The Parquet type that Spark's own writer gives to a type without parts, and how to store a value.
 *
 * @param length the width of a FIXED_LEN_BYTE_ARRAY, or else 0
 */
record LeafWriter(
    PrimitiveTypeName physical,
    int length,
    @Nullable LogicalTypeAnnotation logical,
    Append append) {

  /** Adds one non-null value to a column. */
  @FunctionalInterface
  interface Append {
    void to(VectorBuilder column, int repetition, SpecializedGetters row, int ordinal);
  }

  /** Takes a value out of a row. */
  @FunctionalInterface
  interface Getter<T> {
    T get(SpecializedGetters row, int ordinal);
  }

  @FunctionalInterface
  private interface LongGetter {
    long get(SpecializedGetters row, int ordinal);
  }

  static LeafWriter of(DataType type, WriteSettings settings) {
    if (type instanceof BooleanType || type instanceof NullType) {
      return new LeafWriter(
          PrimitiveTypeName.BOOLEAN,
          0,
          type instanceof NullType ? unknownType() : null,
          (column, repetition, row, at) -> column.addBoolean(repetition, row.getBoolean(at)));
    } else if (type instanceof ByteType) {
      return int32(intType(8, true), SpecializedGetters::getByte);
    } else if (type instanceof ShortType) {
      return int32(intType(16, true), SpecializedGetters::getShort);
    } else if (type instanceof IntegerType || type instanceof YearMonthIntervalType) {
      return int32(null, SpecializedGetters::getInt);
    } else if (type instanceof LongType || type instanceof DayTimeIntervalType) {
      return int64(null, SpecializedGetters::getLong);
    } else if (type instanceof FloatType) {
      return int32(null, (row, at) -> Float.floatToRawIntBits(row.getFloat(at)))
          .as(PrimitiveTypeName.FLOAT, 0);
    } else if (type instanceof DoubleType) {
      return int64(null, (row, at) -> Double.doubleToRawLongBits(row.getDouble(at)))
          .as(PrimitiveTypeName.DOUBLE, 0);
    } else if (type instanceof StringType) {
      return binary(stringType(), (row, at) -> row.getUTF8String(at).getBytes());
    } else if (type instanceof BinaryType) {
      return binary(null, SpecializedGetters::getBinary);
    } else if (type instanceof DecimalType decimal) {
      return decimal(decimal.precision(), decimal.scale());
    } else if (type instanceof DateType) {
      Function1<Object, Object> rebase = settings.rebaseDays();
      return int32(dateType(), (row, at) -> (Integer) rebase.apply(row.getInt(at)));
    } else if (type instanceof TimestampNTZType) {
      return int64(timestampType(false, TimeUnit.MICROS), SpecializedGetters::getLong);
    } else if (type instanceof TimestampType) {
      return timestamp(settings);
    }
    LeafWriter spatial = NewerWriters.spatial(type);
    if (spatial == null) {
      throw new IllegalArgumentException("Inlay cannot write the type " + type.catalogString());
    }
    return spatial;
  }

  private static LeafWriter decimal(int precision, int scale) {
    LogicalTypeAnnotation logical = decimalType(scale, precision);
    if (precision <= Decimal.MAX_LONG_DIGITS()) {
      LongGetter digits = (row, at) -> row.getDecimal(at, precision, scale).toUnscaledLong();
      return precision <= Decimal.MAX_INT_DIGITS()
          ? int32(logical, digits)
          : int64(logical, digits);
    }
    int width = Decimal.minBytesForPrecision()[precision];
    Getter<byte[]> digits =
        (row, at) ->
            bigEndian(
                row.getDecimal(at, precision, scale).toJavaBigDecimal().unscaledValue(), width);
    return binary(logical, digits).as(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, width);
  }

  private static byte[] bigEndian(BigInteger digits, int width) {
    byte[] shortest = digits.toByteArray();
    byte[] bytes = new byte[width];
    Arrays.fill(bytes, (byte) (digits.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, width - shortest.length, shortest.length);
    return bytes;
  }

  private static LeafWriter timestamp(WriteSettings settings) {
    boolean int96 = settings.timestampType().equals("INT96");
    Function1<Object, Object> rebase =
        int96 ? settings.rebaseInt96Micros() : settings.rebaseMicros();
    LongGetter micros = (row, at) -> (Long) rebase.apply(row.getLong(at));
    if (int96) {
      return binary(null, (row, at) -> int96(micros.get(row, at))).as(PrimitiveTypeName.INT96, 0);
    } else if (settings.timestampType().equals("TIMESTAMP_MILLIS")) {
      return int64(
          timestampType(true, TimeUnit.MILLIS),
          (row, at) -> DateTimeUtils.microsToMillis(micros.get(row, at)));
    }
    return int64(timestampType(true, TimeUnit.MICROS), micros);
  }

  private static byte[] int96(long micros) {
    Tuple2<Object, Object> dayAndNanos = DateTimeUtils.toJulianDay(micros);
    byte[] bytes = new byte[Long.BYTES + Integer.BYTES];
    Bytes.putLong(bytes, 0, (Long) dayAndNanos._2());
    Bytes.putInt(bytes, Long.BYTES, (Integer) dayAndNanos._1());
    return bytes;
  }

  private static LeafWriter int32(@Nullable LogicalTypeAnnotation logical, LongGetter value) {
    return new LeafWriter(
        PrimitiveTypeName.INT32,
        0,
        logical,
        (column, repetition, row, at) -> column.addInt(repetition, (int) value.get(row, at)));
  }

  private static LeafWriter int64(@Nullable LogicalTypeAnnotation logical, LongGetter value) {
    return new LeafWriter(
        PrimitiveTypeName.INT64,
        0,
        logical,
        (column, repetition, row, at) -> column.addLong(repetition, value.get(row, at)));
  }

  static LeafWriter binary(@Nullable LogicalTypeAnnotation logical, Getter<byte[]> value) {
    return new LeafWriter(
        PrimitiveTypeName.BINARY,
        0,
        logical,
        (column, repetition, row, at) -> {
          byte[] bytes = value.get(row, at);
          column.addBytes(repetition, bytes, 0, bytes.length);
        });
  }

  private LeafWriter as(PrimitiveTypeName otherPhysical, int otherLength) {
    return new LeafWriter(otherPhysical, otherLength, logical, append);
  }
}
