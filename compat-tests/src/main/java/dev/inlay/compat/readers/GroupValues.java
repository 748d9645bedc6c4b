package dev.inlay.compat.readers;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.OriginalType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns parquet-java's example records into plain values, with no API newer than its 1.8. */
public final class GroupValues {
  /** The Julian day of 1970-01-01, from which INT96 timestamps count. */
  public static final int EPOCH_JULIAN_DAY = 2_440_588;

  private GroupValues() {}

  /** The fields of a record or struct, in order. */
  public static List<@Nullable Object> fields(Group group) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int field = 0; field < group.getType().getFieldCount(); field++) {
      values.add(group.getFieldRepetitionCount(field) == 0 ? null : value(group, field));
    }
    return values;
  }

  private static Object value(Group parent, int field) {
    Type type = parent.getType().getType(field);
    if (type.isPrimitive()) {
      return annotated(type.asPrimitiveType(), physical(parent, field, type.asPrimitiveType()));
    }
    Group group = parent.getGroup(field, 0);
    boolean list = type.getOriginalType() == OriginalType.LIST;
    if (!list && type.getOriginalType() != OriginalType.MAP) {
      return fields(group);
    }
    List<@Nullable Object> entries = new ArrayList<>();
    for (int index = 0; index < group.getFieldRepetitionCount(0); index++) {
      List<@Nullable Object> entry = fields(group.getGroup(0, index));
      entries.add(list ? entry.get(0) : entry);
    }
    return entries;
  }

  private static Object physical(Group group, int field, PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> group.getBoolean(field, 0);
      case INT32 -> group.getInteger(field, 0);
      case INT64 -> group.getLong(field, 0);
      case INT96 -> int96(group.getInt96(field, 0).getBytes());
      case FLOAT -> group.getFloat(field, 0);
      case DOUBLE -> group.getDouble(field, 0);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> group.getBinary(field, 0).getBytes();
    };
  }

  private static Object annotated(PrimitiveType type, Object value) {
    OriginalType annotation = type.getOriginalType();
    if (annotation == OriginalType.DECIMAL) {
      BigInteger unscaled =
          value instanceof byte[] bytes ? new BigInteger(bytes) : new BigInteger(value.toString());
      return new BigDecimal(unscaled, type.getDecimalMetadata().getScale());
    } else if (annotation == OriginalType.UINT_32) {
      return Integer.toUnsignedLong((Integer) value);
    } else if (annotation == OriginalType.UINT_64) {
      return new BigInteger(Long.toUnsignedString((Long) value));
    }
    return value;
  }

  /** Reads the twelve bytes of an INT96 timestamp. */
  public static Instant int96(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return Instant.EPOCH
        .plus(buffer.getInt(8) - (long) EPOCH_JULIAN_DAY, ChronoUnit.DAYS)
        .plusNanos(buffer.getLong(0));
  }
}
