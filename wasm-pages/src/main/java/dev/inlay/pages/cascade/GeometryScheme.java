package dev.inlay.pages.cascade;

import dev.inlay.pages.Bytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Geometries in WKB: their structure apart from their vertices, and each axis as a column of
 * floats. A vertex is stored once in a page, so neighbours share their borders.
 */
enum GeometryScheme implements ContentScheme {
  INSTANCE;

  private static final int SAMPLE = 16;

  private static final double NANOS_PER_GEOMETRY = 14;

  /** Finding each vertex and copying it, and the memory that the axes take. */
  private static final double NANOS_PER_BYTE = 0.6;

  @Override
  public boolean recognizes(Texts texts) {
    return WkbParts.of(texts.sample(SAMPLE)) != null;
  }

  @Override
  public @Nullable Node encode(Texts texts, Planner planner) {
    WkbParts parts = WkbParts.of(texts);
    if (parts == null) {
      return null;
    }
    Numbers types = parts.types();
    boolean points = parts.flavour().axes() == 2 && WkbParts.arePointsAlike(types);
    Node node =
        texts.newNode(
            Kind.TEXT_GEOMETRY,
            (points ? 0 : NANOS_PER_GEOMETRY * types.count()) + NANOS_PER_BYTE * texts.byteCount());
    WkbParts.Flavour flavour = parts.flavour();
    node.header.writeByte(flavour.order()).writeByte(flavour.axes());
    node.header.writeVarint(Integer.toUnsignedLong(flavour.srid())).writeByte(points ? 1 : 0);

    Texts vertices = parts.vertices();
    var distinct = new Dictionary(vertices);
    long[] numbers =
        Objects.requireNonNull(distinct.add(vertices, Integer.MAX_VALUE, Integer.MAX_VALUE));
    add(node, "others", parts.others(), planner);
    add(node, "types", types, planner);
    add(node, "parts", parts.parts(), planner);
    add(node, "lengths", parts.lengths(), planner);
    add(node, "vertices", Numbers.narrow(numbers), planner);
    var entries = (Texts) distinct.entries();
    for (int axis = 0; axis < flavour.axes(); axis++) {
      long[] coordinates = new long[entries.count()];
      for (int i = 0; i < coordinates.length; i++) {
        long bits = Bytes.getLong(entries.bytes, entries.offsets[i] + axis * Double.BYTES);
        coordinates[i] = flavour.isBigEndian() ? Long.reverseBytes(bits) : bits;
      }
      add(node, "xyzm".substring(axis, axis + 1), new Numbers(coordinates, true, true), planner);
    }
    return node;
  }

  private static void add(Node node, String role, PresentValues values, Planner planner) {
    node.countedChild(role, values.count(), planner.column(values));
  }
}
