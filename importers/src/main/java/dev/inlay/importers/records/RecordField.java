package dev.inlay.importers.records;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * A number, or an array of numbers, that lies at the same place in every record. Start with {@link
 * #of}.
 *
 * @param offset from the record's start, in bytes
 * @param shift with {@code bits}, the part of an unsigned number that is the value
 * @param extents an array's lengths, outermost first. Each becomes a level of lists.
 * @param scalings none, or one for each element. The values are then doubles.
 */
public record RecordField(
    String name,
    int offset,
    StoredNumber number,
    ByteOrder order,
    int shift,
    int bits,
    List<Integer> extents,
    List<Scaling> scalings) {
  public static final int MAX_DIMENSIONS = 8;

  /** The most numbers in one field of one record. */
  public static final int MAX_ELEMENTS = 1 << 22;

  private static final int HEAD_NUMBERS = 10 + MAX_DIMENSIONS;

  /** The value is the stored number times {@code scale}, rounded, plus {@code offset}. */
  public record Scaling(double scale, double offset) {}

  /** Throws {@link IllegalArgumentException} if the parts do not fit together, or the limits. */
  public RecordField {
    extents = List.copyOf(extents);
    scalings = List.copyOf(scalings);
    int all = number.width() * Byte.SIZE;
    boolean part = shift != 0 || bits != all;
    if (offset < 0
        || shift < 0
        || bits < 1
        || bits > all - shift
        || (part && number.family != StoredNumber.Family.UNSIGNED)) {
      throw new IllegalArgumentException(
          "%s at offset %d has no %d bits from bit %d".formatted(number, offset, bits, shift));
    }
    double elements = extents.stream().mapToDouble(Integer::doubleValue).reduce(1, (a, b) -> a * b);
    if (extents.size() > MAX_DIMENSIONS
        || elements > MAX_ELEMENTS
        || extents.stream().anyMatch(extent -> extent < 1)) {
      throw new IllegalArgumentException(
          "an array has 1 to %d elements in at most %d dimensions; found %s"
              .formatted(MAX_ELEMENTS, MAX_DIMENSIONS, extents));
    }
    if (!scalings.isEmpty() && (scalings.size() != elements || number == StoredNumber.BOOLEAN)) {
      throw new IllegalArgumentException("each number, and no boolean, takes one scaling");
    }
  }

  /** One whole little-endian number. */
  public static RecordField of(String name, int offset, StoredNumber number) {
    int bits = number.width() * Byte.SIZE;
    return new RecordField(
        name, offset, number, ByteOrder.LITTLE_ENDIAN, 0, bits, List.of(), List.of());
  }

  public RecordField withName(String other) {
    return new RecordField(other, offset, number, order, shift, bits, extents, scalings);
  }

  public RecordField withOrder(ByteOrder other) {
    return new RecordField(name, offset, number, other, shift, bits, extents, scalings);
  }

  /** Bit 0 is the least significant. */
  public RecordField withBits(int first, int count) {
    return new RecordField(name, offset, number, order, first, count, extents, scalings);
  }

  /** An array whose last index changes fastest. */
  public RecordField withExtents(List<Integer> lengths) {
    return new RecordField(name, offset, number, order, shift, bits, lengths, scalings);
  }

  public RecordField withScalings(List<Scaling> each) {
    return new RecordField(name, offset, number, order, shift, bits, extents, each);
  }

  /** The offset of the first byte after the field. */
  public long end() {
    return offset + (long) elements() * number.width();
  }

  int elements() {
    return extents.stream().reduce(1, (a, b) -> a * b);
  }

  Type type() {
    StoredNumber output = scalings.isEmpty() ? number : StoredNumber.FLOAT64;
    Type type = output.required(extents.isEmpty() ? name : "element");
    for (int level = extents.size(); level > 0; level--) {
      type = Types.requiredList().element(type).named(level == 1 ? name : "element");
    }
    return type;
  }

  /** The struct {@code field} of records.c. */
  byte[] head(int recordLength) {
    ByteBuffer head =
        ByteBuffer.allocate(HEAD_NUMBERS * Integer.BYTES + scalings.size() * 2 * Double.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    head.putInt(recordLength).putInt(offset).putInt(number.family.id).putInt(number.width());
    head.putInt(order.equals(ByteOrder.BIG_ENDIAN) ? 1 : 0).putInt(shift).putInt(bits);
    head.putInt(scalings.isEmpty() ? 0 : 1).putInt(elements()).putInt(extents.size());
    extents.forEach(head::putInt);
    head.position(HEAD_NUMBERS * Integer.BYTES);
    scalings.forEach(scaling -> head.putDouble(scaling.scale()).putDouble(scaling.offset()));
    return head.array();
  }
}
