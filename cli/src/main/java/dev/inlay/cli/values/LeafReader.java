package dev.inlay.cli.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.ColumnVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.UUID;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Reads one non-null slot as its logical type. An unknown type is read as its physical one. */
interface LeafReader {
  Object read(ColumnVector vector, int slot) throws CharacterCodingException;

  static LeafReader of(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (LeafTypes.isText(type)) {
      CharsetDecoder decoder = UTF_8.newDecoder();
      return (vector, slot) -> decoder.decode(bytes(vector, slot)).toString();
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(type, decimal.getScale());
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return (vector, slot) -> Times.date(vector.getInt(slot));
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return (vector, slot) ->
          Times.time(integer(vector, slot), time.getUnit(), time.isAdjustedToUTC());
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return (vector, slot) ->
          Times.timestamp(vector.getLong(slot), timestamp.getUnit(), timestamp.isAdjustedToUTC());
    } else if (logical instanceof IntervalLogicalTypeAnnotation) {
      return (vector, slot) -> Times.interval(bytes(vector, slot));
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      return (vector, slot) -> uuid(bytes(vector, slot));
    } else if (logical instanceof Float16LogicalTypeAnnotation) {
      return (vector, slot) -> float16(bytes(vector, slot));
    }
    return physical(type);
  }

  private static LeafReader physical(PrimitiveType type) {
    boolean unsigned = LeafTypes.isUnsigned(type);
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> ColumnVector::getBoolean;
      case INT32 ->
          unsigned
              ? (vector, slot) -> Integer.toUnsignedLong(vector.getInt(slot))
              : ColumnVector::getInt;
      case INT64 ->
          unsigned
              ? (vector, slot) -> new BigInteger(Long.toUnsignedString(vector.getLong(slot)))
              : ColumnVector::getLong;
      case INT96 -> Times::int96;
      case FLOAT -> ColumnVector::getFloat;
      case DOUBLE -> ColumnVector::getDouble;
      case BINARY, FIXED_LEN_BYTE_ARRAY -> ColumnVector::getBytes;
    };
  }

  private static LeafReader decimal(PrimitiveType type, int scale) {
    return switch (type.getPrimitiveTypeName()) {
      case INT32, INT64 -> (vector, slot) -> BigDecimal.valueOf(integer(vector, slot), scale);
      default ->
          (vector, slot) ->
              new BigDecimal(
                  vector.length(slot) == 0
                      ? BigInteger.ZERO
                      : new BigInteger(vector.data(), vector.start(slot), vector.length(slot)),
                  scale);
    };
  }

  private static long integer(ColumnVector vector, int slot) {
    return vector.type().width() == Long.BYTES ? vector.getLong(slot) : vector.getInt(slot);
  }

  private static ByteBuffer bytes(ColumnVector vector, int slot) {
    return ByteBuffer.wrap(vector.data(), vector.start(slot), vector.length(slot));
  }

  private static UUID uuid(ByteBuffer bytes) {
    return new UUID(bytes.getLong(), bytes.getLong());
  }

  private static float float16(ByteBuffer bytes) {
    return LeafTypes.float16(Short.reverseBytes(bytes.getShort()));
  }
}
