package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.parquet.types.SlotReader;
import dev.inlay.parquet.types.Times;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Says which stored types can be read as the one that a table declares, and how. Imported files may
 * have types that the table's format lacks.
 */
final class Promotions {
  private Promotions() {}

  /** Rounds nanoseconds down to microseconds, as the table's own engines do. */
  record RoundingDown(boolean int96) implements Widening {
    @Override
    public void add(ColumnVector vector, int slot, VectorBuilder out) {
      out.addLong(
          vector.repetitionLevel(slot),
          int96 ? micros(Times.int96(vector, slot)) : Math.floorDiv(vector.getLong(slot), 1000));
    }

    private static long micros(LocalDateTime time) {
      return time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
    }
  }

  /** For types that {@link #allows} allows. Null if the stored bytes will do. */
  static @Nullable Widening widening(LeafType from, LeafType to) {
    if (isRounded(from, to)) {
      return new RoundingDown(from.kind() == LeafKind.INT96);
    }
    return from.kind() == LeafKind.UNSIGNED && from.bits() == to.bits()
        ? Promotions::addUnlessNegative
        : Widening.between(from, to);
  }

  private static void addUnlessNegative(ColumnVector vector, int slot, VectorBuilder out) {
    if (SlotReader.integer(vector, slot) < 0) {
      throw new ArithmeticException("too large");
    }
    out.addBytes(
        vector.repetitionLevel(slot), vector.data(), vector.start(slot), vector.length(slot));
  }

  private static boolean isRounded(LeafType from, LeafType to) {
    return (to.kind() == LeafKind.TIME || to.kind() == LeafKind.TIMESTAMP)
        && to.unit() == ChronoUnit.MICROS
        && (from.kind() == LeafKind.INT96 || from.unit() == ChronoUnit.NANOS);
  }

  static boolean allows(LeafType from, LeafType to) {
    LeafKind kind = from.kind();
    boolean bytes = kind == LeafKind.BINARY || kind == to.kind() || from.isText();
    return switch (to.kind()) {
      case SIGNED ->
          (kind == LeafKind.SIGNED || kind == LeafKind.UNSIGNED) && from.bits() <= to.bits();
      case FLOAT -> kind == LeafKind.FLOAT && from.width() <= to.width();
      case DECIMAL ->
          kind == LeafKind.DECIMAL
              && from.scale() == to.scale()
              && from.precision() <= to.precision();
      case TIME -> kind == LeafKind.TIME;
      case TIMESTAMP ->
          kind == LeafKind.INT96
              || (kind == LeafKind.DATE && !to.isUtc())
              || kind == LeafKind.TIMESTAMP;
      case BINARY ->
          (bytes || kind == LeafKind.UUID || kind == LeafKind.BSON)
              && (to.width() == 0 || to.width() == from.width());
      case STRING, UUID, GEOMETRY, GEOGRAPHY -> bytes && from.width() == to.width();
      default -> kind == to.kind();
    };
  }
}
