package dev.inlay.importers.records;

import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** How a record stores one number. */
public enum StoredNumber {
  /** One byte, true unless it is 0. */
  BOOLEAN(Family.BOOLEAN, 1),
  INT8(Family.SIGNED, 1),
  UINT8(Family.UNSIGNED, 1),
  INT16(Family.SIGNED, 2),
  UINT16(Family.UNSIGNED, 2),
  INT32(Family.SIGNED, 4),
  UINT32(Family.UNSIGNED, 4),
  INT64(Family.SIGNED, 8),
  UINT64(Family.UNSIGNED, 8),
  FLOAT32(Family.FLOATING, 4),
  FLOAT64(Family.FLOATING, 8);

  /** With its number in records.c. */
  enum Family {
    UNSIGNED(0),
    SIGNED(1),
    FLOATING(2),
    BOOLEAN(3);

    final int id;

    Family(int id) {
      this.id = id;
    }
  }

  final Family family;
  private final int width;

  StoredNumber(Family family, int width) {
    this.family = family;
    this.width = width;
  }

  /** In bytes. */
  public int width() {
    return width;
  }

  PrimitiveType required(String name) {
    boolean wide = width == Long.BYTES;
    return switch (family) {
      case BOOLEAN -> Types.required(PrimitiveTypeName.BOOLEAN).named(name);
      case FLOATING ->
          Types.required(wide ? PrimitiveTypeName.DOUBLE : PrimitiveTypeName.FLOAT).named(name);
      case SIGNED, UNSIGNED ->
          Types.required(wide ? PrimitiveTypeName.INT64 : PrimitiveTypeName.INT32)
              .as(LogicalTypeAnnotation.intType(width * Byte.SIZE, family == Family.SIGNED))
              .named(name);
    };
  }
}
