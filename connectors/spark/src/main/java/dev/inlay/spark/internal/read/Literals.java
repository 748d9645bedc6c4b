package dev.inlay.spark.internal.read;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.Column;
import dev.inlay.spark.internal.StoredBytes;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.util.DateTimeConstants;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Turns comparisons with Spark's literals into sets of one column's stored values. Each method
 * returns null where the stored form might not compare as Spark's value does.
 */
final class Literals {
  /** The Julian and Gregorian calendars, and Spark's zone rules for them, agree from here on. */
  private static final long FIRST_SAFE_DAY = LocalDate.of(1901, 1, 1).toEpochDay();

  private final Column column;
  private final DataType type;
  private final ValueOrder order;
  private final int width;
  private final Function1<Object, Object> toInternal;

  private Literals(Column column, DataType type, ValueOrder order) {
    this.column = column;
    this.type = type;
    this.order = order;
    this.width = column.type().width();
    this.toInternal = CatalystTypeConverters.createToCatalystConverter(type);
  }

  static @Nullable Literals of(Projection.Leaf leaf) {
    ValueOrder order = leaf.column().order();
    return order == null ? null : new Literals(leaf.column(), leaf.type(), order);
  }

  ValueSet onlyNull() {
    return ValueSet.onlyNull(order);
  }

  @Nullable ValueSet equalTo(@Nullable Object literal) {
    ValueSet upTo = below(literal, true);
    ValueSet from = above(literal, true);
    return upTo == null || from == null ? null : upTo.intersect(from);
  }

  @Nullable ValueSet above(@Nullable Object literal, boolean inclusive) {
    ValueSet rest = below(literal, !inclusive);
    return rest == null ? null : rest.complement().withNull(false);
  }

  @Nullable ValueSet below(@Nullable Object literal, boolean inclusive) {
    boolean floating = type instanceof FloatType || type instanceof DoubleType;
    if (floating && order == ValueOrder.FLOAT && width == type.defaultSize()) {
      return literal instanceof Number number ? belowFloat(number.doubleValue(), inclusive) : null;
    }
    byte[] stored = literal == null ? null : encode(literal);
    return stored == null ? null : ValueSet.below(order, stored, inclusive);
  }

  @Nullable ValueSet in(List<Object> literals) {
    List<byte[]> values = new ArrayList<>();
    for (Object literal : literals) {
      byte[] stored = encode(literal);
      if (stored == null) {
        return null;
      }
      values.add(stored);
    }
    return ValueSet.in(order, values);
  }

  @Nullable ValueSet startingWith(String prefix) {
    byte[] stored = encode(prefix);
    return stored == null ? null : ValueSet.prefix(stored);
  }

  /** In Spark the two zeros are equal, and NaNs of either sign equal each other and sort last. */
  private ValueSet belowFloat(double literal, boolean inclusive) {
    if (Double.isNaN(literal)) {
      return inclusive ? ValueSet.allValues(order) : belowFloat(Double.POSITIVE_INFINITY, true);
    }
    double bound = literal != 0 ? literal : inclusive ? 0.0 : -0.0;
    return ValueSet.below(order, floatBytes(bound), inclusive)
        .intersect(ValueSet.above(order, floatBytes(Double.NEGATIVE_INFINITY), true));
  }

  private byte[] floatBytes(double value) {
    return StoredBytes.littleEndian(
        width == Float.BYTES
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value),
        width);
  }

  private byte @Nullable [] encode(Object literal) {
    if (order == ValueOrder.BYTES && width == 0) {
      // Spark puts U+FFFD where a literal was not valid UTF-8.
      if (type.equals(DataTypes.StringType) && literal instanceof String text) {
        return text.contains("\ufffd") ? null : text.getBytes(StandardCharsets.UTF_8);
      }
      return type instanceof BinaryType ? (byte[]) literal : null;
    } else if (type instanceof BooleanType) {
      return new byte[] {(byte) ((Boolean) literal ? 1 : 0)};
    } else if (type instanceof DecimalType decimal) {
      return encodeDecimal(decimal, (Decimal) toInternal.apply(literal));
    }
    Long number = order == ValueOrder.SIGNED ? storedNumber(literal) : null;
    return number == null ? null : encodeInteger(number);
  }

  private @Nullable Long storedNumber(Object literal) {
    LogicalTypeAnnotation logical = column.primitiveType().getLogicalTypeAnnotation();
    if (type instanceof IntegralType) {
      int storedBytes =
          logical instanceof IntLogicalTypeAnnotation integer ? integer.getBitWidth() / 8 : width;
      return storedBytes <= type.defaultSize() ? ((Number) literal).longValue() : null;
    } else if (type instanceof DateType) {
      long day = (Integer) toInternal.apply(literal);
      return day >= FIRST_SAFE_DAY ? day : null;
    } else if ((type instanceof TimestampType || type instanceof TimestampNTZType)
        && logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      long micros = (Long) toInternal.apply(literal);
      long unit = timestamp.getUnit() == TimeUnit.MILLIS ? DateTimeConstants.MICROS_PER_MILLIS : 1;
      boolean safe = micros >= FIRST_SAFE_DAY * DateTimeConstants.MICROS_PER_DAY;
      return safe && micros % unit == 0 ? micros / unit : null;
    }
    return null;
  }

  private byte @Nullable [] encodeDecimal(DecimalType wanted, @Nullable Decimal literal) {
    if (literal == null
        || width == 0
        || !(column.primitiveType().getLogicalTypeAnnotation()
            instanceof DecimalLogicalTypeAnnotation stored)
        || stored.getScale() != wanted.scale()) {
      return null;
    }
    BigInteger unscaled = literal.toJavaBigDecimal().unscaledValue();
    if (unscaled.bitLength() >= width * Byte.SIZE) {
      return null;
    }
    return order == ValueOrder.DECIMAL
        ? StoredBytes.bigEndian(unscaled, width)
        : encodeInteger(unscaled.longValueExact());
  }

  private byte @Nullable [] encodeInteger(long value) {
    return width == Long.BYTES || value == (int) value
        ? StoredBytes.littleEndian(value, width)
        : null;
  }
}
