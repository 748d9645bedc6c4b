package dev.inlay.example.npy;

import dev.inlay.importers.records.FixedRecords;
import dev.inlay.importers.records.RecordField;
import dev.inlay.importers.records.StoredNumber;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One field of a dtype.
 *
 * @param type such as {@code <f8}, or {@code struct} for one with fields of its own
 * @param length in bytes
 */
record NpyField(String name, String type, List<Long> shape, long length, boolean isPickled) {
  private static final Pattern TYPE = Pattern.compile("[<>|]([a-zA-Z])(\\d{0,9})(\\[\\w+])?");
  private static final Map<String, StoredNumber> NUMBERS =
      Map.ofEntries(
          Map.entry("b1", StoredNumber.BOOLEAN),
          Map.entry("i1", StoredNumber.INT8),
          Map.entry("u1", StoredNumber.UINT8),
          Map.entry("i2", StoredNumber.INT16),
          Map.entry("u2", StoredNumber.UINT16),
          Map.entry("i4", StoredNumber.INT32),
          Map.entry("u4", StoredNumber.UINT32),
          Map.entry("i8", StoredNumber.INT64),
          Map.entry("u8", StoredNumber.UINT64),
          Map.entry("f4", StoredNumber.FLOAT32),
          Map.entry("f8", StoredNumber.FLOAT64));

  /**
   * From {@code (name, type)} or {@code (name, type, shape)}. A name may be {@code (title, name)}.
   */
  static NpyField of(List<?> tuple) {
    if (tuple.size() != 2 && tuple.size() != 3) {
      throw new IllegalArgumentException("a field has " + tuple.size() + " parts");
    }
    Object name =
        tuple.get(0) instanceof List<?> titled && titled.size() == 2 ? titled.get(1) : tuple.get(0);
    List<Long> shape = tuple.size() == 3 ? Literals.numbers(tuple.get(2)) : List.of();
    return of(Literals.as(String.class, name), tuple.get(1), shape);
  }

  static NpyField of(String name, Object type, List<Long> shape) {
    long count = shape.stream().reduce(1L, Math::multiplyExact);
    if (type instanceof List<?> parts) {
      List<NpyField> inner = parts.stream().map(part -> of(Literals.as(List.class, part))).toList();
      long length = inner.stream().mapToLong(NpyField::length).reduce(0, Math::addExact);
      boolean pickled = inner.stream().anyMatch(NpyField::isPickled);
      return new NpyField(name, "struct", shape, Math.multiplyExact(length, count), pickled);
    }
    Matcher parts = TYPE.matcher(Literals.as(String.class, type));
    if (!parts.matches()) {
      throw new IllegalArgumentException("the type " + type + " is unknown");
    }
    // Text is counted in characters of four bytes.
    long width = Long.parseLong("0" + parts.group(2)) * (parts.group(1).equals("U") ? 4 : 1);
    return new NpyField(
        name, parts.group(), shape, Math.multiplyExact(width, count), parts.group(1).equals("O"));
  }

  void addTo(FixedRecords records, int offset) throws IOException {
    if (name.isEmpty()) {
      return; // Padding.
    }
    StoredNumber number = NUMBERS.get(type.substring(1));
    if (number == null) {
      records.addUnreadable(name, "its type, " + type + ", is no boolean, integer or usual float");
      return;
    }
    try {
      records.add(
          RecordField.of(name, offset, number)
              .withOrder(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
              .withExtents(shape.stream().map(Math::toIntExact).toList()));
    } catch (IllegalArgumentException pastLimits) {
      records.addUnreadable(name, pastLimits.getMessage());
    }
  }
}
