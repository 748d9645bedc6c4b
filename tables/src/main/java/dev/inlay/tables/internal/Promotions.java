package dev.inlay.tables.internal;

import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;

/** Says which stored types can be read as the one that a table declares. */
final class Promotions {
  private Promotions() {}

  /** Whether {@link Widening} keeps the meaning of every value. */
  static boolean allows(LeafType from, LeafType to) {
    LeafKind kind = from.kind();
    boolean bytes = kind == LeafKind.BINARY || kind == to.kind() || from.isText();
    return switch (to.kind()) {
      case SIGNED ->
          kind == LeafKind.UNSIGNED
              ? from.bits() < to.bits()
              : kind == LeafKind.SIGNED && from.bits() <= to.bits();
      case FLOAT -> kind == LeafKind.FLOAT && from.width() <= to.width();
      case DECIMAL ->
          kind == LeafKind.DECIMAL
              && from.scale() == to.scale()
              && from.precision() <= to.precision();
      case TIME -> kind == LeafKind.TIME && from.unit().compareTo(to.unit()) >= 0;
      case TIMESTAMP ->
          kind == LeafKind.INT96
              || (kind == LeafKind.DATE && !to.isUtc())
              || (kind == LeafKind.TIMESTAMP && from.unit().compareTo(to.unit()) >= 0);
      case BINARY ->
          (bytes || kind == LeafKind.UUID || kind == LeafKind.BSON)
              && (to.width() == 0 || to.width() == from.width());
      case STRING, UUID, GEOMETRY, GEOGRAPHY -> bytes && from.width() == to.width();
      default -> kind == to.kind();
    };
  }
}
