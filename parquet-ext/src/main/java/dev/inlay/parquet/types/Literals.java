package dev.inlay.parquet.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Places a filter's literals among the stored values of one type. A literal that the type cannot
 * hold falls between two of its values, or beyond them all, so no comparison rounds or overflows.
 */
public final class Literals {
  /** Far beyond any column's range; dividing by larger powers of ten takes minutes. */
  private static final int LARGEST_SCALE = 10_000;

  private final LeafType type;
  private final ValueOrder order;
  private final int width;

  private Literals(LeafType type) {
    this.type = type;
    this.order = type.kind() == LeafKind.INT96 ? ValueOrder.DECIMAL : type.anyOrder();
    this.width = type.width();
  }

  public static Literals of(LeafType type) {
    return new Literals(type);
  }

  /**
   * Places a value by the rules of DuckDB, Spark and PostgreSQL: the two zeros are equal, and every
   * NaN equals every other and is greater than any number.
   *
   * <p>Numbers take any {@link Number}. A float column takes a {@code Float} or {@code Double}
   * exactly, and rounds other numbers to its own width. Dates, times and timestamps take what
   * {@link Times#nanos} takes. The rest take a {@code Boolean}, {@code String}, {@code byte[]} or
   * {@link UUID}. INT96 values do not sort as stored, so their sets are of {@link Times#int96Key}.
   *
   * @throws IllegalArgumentException if the value is of another kind than the type
   * @throws ArithmeticException if rounding overflows a float, or an exponent is past 10,000
   */
  public Split at(Object value) {
    return switch (type.kind()) {
      case FLOAT -> amongFloats(as(Number.class, value));
      case SIGNED, UNSIGNED, DECIMAL, DATE, TIME, TIMESTAMP, INT96 -> amongCounts(value);
      default -> Split.at(order, bytes(value));
    };
  }

  /**
   * Places a value of the physical type, as {@code FilterApi} takes it, where parquet-java's
   * comparator for the column does.
   */
  public Split atPhysical(Object value) {
    byte[] bytes = physicalBytes(value);
    if (order.hasKeys() && bytes.length != width) {
      throw new IllegalArgumentException(
          "the filter has a value of %d bytes for a column of %d".formatted(bytes.length, width));
    }
    return order == ValueOrder.FLOAT && !type.hasTotalOrder()
        ? withNanLast(bytes, Split.at(order, bytes))
        : Split.at(order, bytes);
  }

  /** The values that equal any of the literals. */
  public ValueSet in(List<Split> literals) {
    return Split.anyEqual(order, literals);
  }

  /**
   * The bytes of a slot that holds exactly this value, which is of a kind that {@link #at} takes.
   * Null if the type cannot hold it, and for INT96.
   */
  public byte @Nullable [] stored(Object value) {
    if (type.kind() == LeafKind.FLOAT) {
      double wanted = toDouble(as(Number.class, value));
      byte[] nearest = Floats.nearest(wanted, width);
      return Double.compare(Floats.value(nearest), wanted) == 0 ? nearest : null;
    }
    List<byte[]> equal = at(value).equal().points();
    if (equal == null || equal.isEmpty() || type.kind() == LeafKind.INT96) {
      return null;
    }
    return width == 0 || equal.get(0).length == width ? equal.get(0) : null;
  }

  private Split amongFloats(Number number) {
    double wanted = toDouble(number);
    byte[] nearest = Floats.nearest(wanted, width);
    double found = Floats.value(nearest);
    boolean zero = found == 0;
    ValueSet less = ValueSet.below(order, zero ? Floats.zero(width, true) : nearest, false);
    ValueSet greater = ValueSet.above(order, zero ? Floats.zero(width, false) : nearest, false);
    return withNanLast(
        nearest,
        new Split(
            found < wanted ? Split.others(greater) : less,
            found > wanted ? Split.others(less) : greater));
  }

  private double toDouble(Number number) {
    if (number instanceof Double || number instanceof Float) {
      return number.doubleValue();
    }
    String digits = number.toString();
    double parsed = width == Float.BYTES ? Float.parseFloat(digits) : Double.parseDouble(digits);
    double rounded = Floats.value(Floats.nearest(parsed, width));
    if (Double.isInfinite(rounded)) {
      throw new ArithmeticException("the number overflows");
    }
    return rounded;
  }

  private Split withNanLast(byte[] literal, Split byBits) {
    ValueSet numbers = Floats.numbers(width);
    return Floats.isNan(literal)
        ? new Split(numbers, ValueSet.none(order))
        : new Split(
            byBits.less().intersect(numbers), byBits.greater().union(Split.others(numbers)));
  }

  private Split amongCounts(Object value) {
    if (type.kind() == LeafKind.SIGNED
        || type.kind() == LeafKind.UNSIGNED
        || type.kind() == LeafKind.DECIMAL) {
      Number number = as(Number.class, value);
      return amongCounts(
          number instanceof Double || number instanceof Float
              ? new BigDecimal(number.doubleValue())
              : new BigDecimal(number.toString()),
          BigDecimal.valueOf(1, type.scale()));
    }
    return value instanceof Times.Infinity infinity
        ? amongCounts(BigDecimal.valueOf(infinity.count(type)), BigDecimal.ONE)
        : amongCounts(
            new BigDecimal(Times.nanos(value)),
            BigDecimal.valueOf(type.unit().getDuration().toNanos()));
  }

  private Split amongCounts(BigDecimal number, BigDecimal unit) {
    if (Math.abs((long) number.scale() - unit.scale()) > LARGEST_SCALE) {
      throw new ArithmeticException("the exponent is too large");
    }
    BigInteger floor = number.divide(unit, 0, RoundingMode.FLOOR).toBigInteger();
    BigInteger ceiling = number.divide(unit, 0, RoundingMode.CEILING).toBigInteger();
    if (!fits(floor) || !fits(ceiling)) {
      ValueSet all = ValueSet.allValues(order);
      ValueSet none = ValueSet.none(order);
      return number.signum() > 0 ? new Split(all, none) : new Split(none, all);
    }
    Split split = Split.at(order, countBytes(floor));
    return floor.equals(ceiling) ? split : new Split(split.below(true), split.greater());
  }

  private boolean fits(BigInteger count) {
    return order == ValueOrder.UNSIGNED
        ? count.signum() >= 0 && count.bitLength() <= width * Byte.SIZE
        : width == 0 || count.bitLength() < width * (long) Byte.SIZE;
  }

  private byte[] countBytes(BigInteger count) {
    if (order != ValueOrder.DECIMAL) {
      return littleEndian(count.longValue(), width);
    } else if (width == 0) {
      return count.toByteArray();
    }
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[width - 1 - i] = count.shiftRight(i * Byte.SIZE).byteValue();
    }
    return bytes;
  }

  private byte[] bytes(Object value) {
    if (type.kind() == LeafKind.BOOLEAN) {
      return physicalBytes(as(Boolean.class, value));
    } else if (value instanceof UUID uuid) {
      return ByteBuffer.allocate(2 * Long.BYTES)
          .putLong(uuid.getMostSignificantBits())
          .putLong(uuid.getLeastSignificantBits())
          .array();
    }
    return value instanceof String text ? text.getBytes(UTF_8) : as(byte[].class, value);
  }

  private static byte[] physicalBytes(Object value) {
    if (value instanceof Binary binary) {
      return binary.getBytes();
    } else if (value instanceof Boolean flag) {
      return new byte[] {(byte) (flag ? 1 : 0)};
    } else if (value instanceof Integer number) {
      return littleEndian(number, Integer.BYTES);
    } else if (value instanceof Float number) {
      return littleEndian(Float.floatToRawIntBits(number), Float.BYTES);
    } else if (value instanceof Double number) {
      return littleEndian(Double.doubleToRawLongBits(number), Double.BYTES);
    }
    return littleEndian((Long) value, Long.BYTES);
  }

  static byte[] littleEndian(long bits, int width) {
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[i] = (byte) (bits >> (i * Byte.SIZE));
    }
    return bytes;
  }

  private <T> T as(Class<T> wanted, Object value) {
    if (!wanted.isInstance(value)) {
      throw new IllegalArgumentException(
          "a %s cannot be compared with %s".formatted(value.getClass().getSimpleName(), type));
    }
    return wanted.cast(value);
  }
}
