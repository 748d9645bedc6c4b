package dev.inlay.importers.root;

import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;

import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * One value, as a basket stores it and as Parquet types it.
 *
 * @param bits the bits of a truncated mantissa
 * @param step with {@code low}, what a scaled value stands for
 */
record Element(
    Storage storage,
    PrimitiveTypeName physical,
    @Nullable LogicalTypeAnnotation logical,
    int bits,
    double step,
    double low) {

  /** Each has the decoder's number for it, and its size, or its least size. */
  enum Storage {
    BOOL(0, 1),
    INT8(1, 1),
    UINT8(2, 1),
    INT16(3, 2),
    UINT16(4, 2),
    WORD32(5, 4),
    WORD64(6, 8),
    WIDENED(7, 4),
    TRUNCATED(8, 3),
    SCALED(9, 4),
    FLAGS(10, 4),
    STRING(11, 1);

    final int id;
    final int size;

    Storage(int id, int size) {
      this.id = id;
      this.size = size;
    }
  }

  static final Element BOOL = of(Storage.BOOL, PrimitiveTypeName.BOOLEAN, null);
  static final Element INT8 = of(Storage.INT8, PrimitiveTypeName.INT32, intType(8, true));
  static final Element UINT8 = of(Storage.UINT8, PrimitiveTypeName.INT32, intType(8, false));
  static final Element INT16 = of(Storage.INT16, PrimitiveTypeName.INT32, intType(16, true));
  static final Element UINT16 = of(Storage.UINT16, PrimitiveTypeName.INT32, intType(16, false));
  static final Element INT32 = of(Storage.WORD32, PrimitiveTypeName.INT32, null);
  static final Element UINT32 = of(Storage.WORD32, PrimitiveTypeName.INT32, intType(32, false));
  static final Element INT64 = of(Storage.WORD64, PrimitiveTypeName.INT64, null);
  static final Element UINT64 = of(Storage.WORD64, PrimitiveTypeName.INT64, intType(64, false));
  static final Element FLOAT = of(Storage.WORD32, PrimitiveTypeName.FLOAT, null);
  static final Element DOUBLE = of(Storage.WORD64, PrimitiveTypeName.DOUBLE, null);
  static final Element OBJECT_BITS = of(Storage.FLAGS, PrimitiveTypeName.INT32, intType(32, false));
  static final Element STRING = of(Storage.STRING, PrimitiveTypeName.BINARY, stringType());

  static final Element BYTES = of(Storage.STRING, PrimitiveTypeName.BINARY, null);

  static Element of(
      Storage storage, PrimitiveTypeName physical, @Nullable LogicalTypeAnnotation logical) {
    return new Element(storage, physical, logical, 0, 0, 0);
  }

  int storedSize() {
    return storage.size;
  }

  boolean hasFixedSize() {
    return storage != Storage.STRING && storage != Storage.FLAGS;
  }

  /** What a slot takes once it is decoded, beside a string's own bytes. */
  int decodedSize() {
    return switch (physical) {
      case BOOLEAN -> Byte.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      default -> Integer.BYTES;
    };
  }

  Type type(String name) {
    return Types.required(physical).as(logical).named(name);
  }
}
