package dev.inlay.iceberg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.parquet.types.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.apache.avro.generic.GenericFixed;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Between Iceberg's values, in which times may be counts, and the slots of a table's leaves. */
final class StoredValues {
  /** Beyond about 10,000 years from 1970, Iceberg's partition transforms may overflow. */
  private static final long FARTHEST_DAYS = 3_700_000;

  private StoredValues() {}

  /** Null for a null. */
  static byte @Nullable [] slot(@Nullable Object value, LeafType type) {
    if (value == null) {
      return null;
    } else if (value instanceof Number number
        && (type.kind() == LeafKind.DATE
            || type.kind() == LeafKind.TIME
            || type.kind() == LeafKind.TIMESTAMP)) {
      ByteBuffer count = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      return Arrays.copyOf(count.putLong(number.longValue()).array(), type.width());
    }
    byte[] slot = Literals.of(type).stored(plain(value));
    if (slot == null) {
      throw new IllegalStateException("the table's metadata has a value that is no " + type);
    }
    return slot;
  }

  private static Object plain(Object value) {
    if (value instanceof ByteBuffer bytes) {
      return ByteBuffers.toByteArray(bytes);
    } else if (value instanceof GenericFixed fixed) {
      return fixed.bytes();
    }
    return value instanceof CharSequence text ? text.toString() : value;
  }

  /**
   * Null where Iceberg might place the value elsewhere than we do. It has other rules for zeros and
   * NaN, and its releases disagree on the order of UUIDs.
   */
  static @Nullable Literal<?> literal(byte[] slot, LeafType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Literal.of(slot[0] != 0);
      case SIGNED -> isNear(slot, 1L << (type.bits() - 2)) ? count(slot) : null;
      case DATE -> isNear(slot, FARTHEST_DAYS) ? count(slot) : null;
      case TIME -> count(slot);
      case TIMESTAMP -> timestamp(slot, type);
      case DECIMAL ->
          Literal.of(
              new BigDecimal(
                  type.anyOrder().hasKeys()
                      ? BigInteger.valueOf(number(slot))
                      : new BigInteger(slot),
                  type.scale()));
      case STRING -> text(slot);
      case BINARY ->
          type.width() == 0 || type.width() == slot.length
              ? Literal.of(ByteBuffer.wrap(slot))
              : null;
      default -> null;
    };
  }

  private static @Nullable Literal<?> timestamp(byte[] slot, LeafType type) {
    if (type.unit() == ChronoUnit.NANOS) {
      return isNear(slot, Long.MAX_VALUE - 1) ? Expressions.nanos(number(slot)) : null;
    }
    long farthest = FARTHEST_DAYS * ChronoUnit.DAYS.getDuration().toMillis() * 1000;
    return isNear(slot, farthest) ? Expressions.micros(number(slot)) : null;
  }

  private static Literal<?> count(byte[] slot) {
    return slot.length == Integer.BYTES ? Literal.of((int) number(slot)) : Literal.of(number(slot));
  }

  private static boolean isNear(byte[] slot, long farthest) {
    return -farthest <= number(slot) && number(slot) <= farthest;
  }

  private static long number(byte[] slot) {
    return ValueOrder.SIGNED.key(slot, 0, slot.length);
  }

  /** The end of a prefix's range may be no text. */
  private static @Nullable Literal<?> text(byte[] slot) {
    try {
      return Literal.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(slot)).toString());
    } catch (CharacterCodingException noText) {
      return null;
    }
  }
}
