package dev.inlay.duckdb;

import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The DuckDB type of a field of any shape, and how to fill a vector of it. */
record FieldType(String sql, @Nullable ScalarType leaf, List<FieldType> children) {
  /**
   * Chooses the type.
   *
   * @param zoned whether the leaf with this index, if it is a time or timestamp, has a zone
   */
  static FieldType of(Shape shape, IntPredicate zoned) {
    var children = new ArrayList<FieldType>();
    for (Shape child : shape.children()) {
      children.add(of(child, zoned));
    }
    return switch (shape.kind()) {
      case LEAF -> {
        ScalarType leaf = ScalarType.of(shape.leafType(), zoned.test(shape.column()));
        yield new FieldType(leaf.sql(), leaf, children);
      }
      case LIST -> new FieldType(children.get(0).sql + "[]", null, children);
      case MAP -> {
        List<FieldType> pair = children.get(0).children;
        yield new FieldType(
            "MAP(" + pair.get(0).sql + ", " + pair.get(1).sql + ")", null, children);
      }
      case STRUCT -> {
        List<String> names = names(shape.children());
        var fields = new StringJoiner(", ", "STRUCT(", ")");
        for (int i = 0; i < names.size(); i++) {
          fields.add(InlayDuckDb.identifier(names.get(i)) + " " + children.get(i).sql);
        }
        yield new FieldType(fields.toString(), null, children);
      }
    };
  }

  /** The fields' names, made distinct in any case and not empty, as DuckDB requires. */
  static List<String> names(List<Shape> fields) {
    var names = new ArrayList<String>();
    var taken = new HashSet<String>();
    for (Shape field : fields) {
      String base = field.name().isEmpty() ? "C" + names.size() : field.name().replace('\0', '_');
      String name = base;
      for (int suffix = 1; !taken.add(name.toLowerCase(Locale.ROOT)); suffix++) {
        name = base + "_" + suffix;
      }
      names.add(name);
    }
    return names;
  }

  /** Writes {@code count} entries to the start of a vector that has room for them. */
  void fill(Assembled data, int from, int count, OutputVector out) throws IOException {
    if (count == 0) {
      return;
    }
    byte[] validity = data.validity();
    if (validity != null) {
      copyBits(validity, from, count, out.validity(count));
    }
    if (leaf != null) {
      leaf.filler().fill(data, from, count, out);
    } else if (data.shape().kind() == Shape.Kind.STRUCT) {
      for (int i = 0; i < children.size(); i++) {
        children.get(i).fill(data.children().get(i), from, count, out.structField(i));
      }
    } else {
      fillList(data, from, count, out);
    }
  }

  private void fillList(Assembled list, int from, int count, OutputVector out) throws IOException {
    Assembled elements = list.children().get(0);
    if (list.shape().kind() == Shape.Kind.MAP && elements.children().get(0).nullCount() > 0) {
      throw new UnsupportedTypeException(list.shape().name(), "DuckDB's maps have no null keys");
    }
    int[] offsets = list.offsets();
    int first = offsets[from];
    ByteBuffer entries = out.data(16L * count);
    for (int i = 0; i < count; i++) {
      entries.putLong(16 * i, offsets[from + i] - first);
      entries.putLong(16 * i + 8, offsets[from + i + 1] - offsets[from + i]);
    }
    int size = offsets[from + count] - first;
    children.get(0).fill(elements, first, size, out.listElements(size));
  }

  private static void copyBits(byte[] bits, int from, int count, ByteBuffer out) {
    int first = from >>> 3;
    int shift = from & 7;
    int bytes = (count + 7) >>> 3;
    if (shift == 0) {
      out.put(0, bits, first, bytes);
      return;
    }
    for (int i = 0; i < bytes; i++) {
      int next = first + i + 1 < bits.length ? bits[first + i + 1] : 0;
      out.put(i, (byte) (((bits[first + i] & 0xff) >>> shift) | (next << (8 - shift))));
    }
  }
}
