package dev.inlay.duckdb;

import dev.inlay.arrow.FixedValues;
import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.types.Floats;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** The DuckDB type of a Parquet leaf, as DuckDB's own reader chooses it, and how to fill it. */
record ScalarType(String sql, Filler filler) {
  /** Writes the values of {@code count} entries, at least one, to the start of a vector. */
  @FunctionalInterface
  interface Filler {
    void fill(Assembled leaf, int from, int count, OutputVector out) throws IOException;
  }

  /**
   * Chooses the type.
   *
   * @param zoned whether a time or timestamp is to have a zone
   */
  static ScalarType of(LeafType type, boolean zoned) {
    return switch (type.kind()) {
      case NULL -> new ScalarType("INTEGER", (leaf, from, count, out) -> clear(out, count));
      case BOOLEAN -> same("BOOLEAN", 1);
      case SIGNED, UNSIGNED -> integer(type.kind() == LeafKind.SIGNED ? "" : "U", type.bits());
      case FLOAT ->
          switch (type.width()) {
            case 2 -> fixed("FLOAT", 4, ScalarType::halfFloats);
            case 4 -> same("FLOAT", 4);
            default -> same("DOUBLE", 8);
          };
      case DECIMAL -> decimal(type);
      case DATE -> same("DATE", 4);
      case TIME -> time(type.unit(), zoned);
      case TIMESTAMP -> timestamp(type.unit(), zoned ? "TIMESTAMPTZ" : "TIMESTAMP");
      case INT96 -> fixed("TIMESTAMP", 8, FixedValues.int96Micros(false));
      case INTERVAL -> fixed("INTERVAL", 16, Clocks::intervals);
      case UUID -> fixed("UUID", 16, ScalarType::uuids);
      case STRING, ENUM -> new ScalarType("VARCHAR", Strings::fillText);
      case JSON -> new ScalarType("JSON", Strings::fillText);
      case BINARY, BSON, GEOMETRY, GEOGRAPHY -> new ScalarType("BLOB", Strings::fillBlobs);
    };
  }

  private static ScalarType fixed(String sql, int width, FixedValues.Kernel kernel) {
    return new ScalarType(
        sql,
        (leaf, from, count, out) -> kernel.copy(leaf, from, count, out.data((long) count * width)));
  }

  private static ScalarType same(String sql, int width) {
    return fixed(sql, width, FixedValues::same);
  }

  private static ScalarType integer(String prefix, int bits) {
    return switch (bits) {
      case 8 -> fixed(prefix + "TINYINT", 1, ScalarType::lowBytes);
      case 16 -> fixed(prefix + "SMALLINT", 2, ScalarType::lowShorts);
      case 32 -> same(prefix + "INTEGER", 4);
      default -> same(prefix + "BIGINT", 8);
    };
  }

  /** DuckDB's decimals end at 38 digits. Its own reader rounds wider ones to doubles. */
  private static ScalarType decimal(LeafType type) {
    int precision = type.precision();
    if (precision > 38) {
      return new ScalarType("VARCHAR", Strings.decimals(precision, type.scale()));
    }
    int width = precision <= 4 ? 2 : precision <= 9 ? 4 : precision <= 18 ? 8 : 16;
    String sql = "DECIMAL(" + precision + "," + type.scale() + ")";
    return fixed(sql, width, FixedValues.decimal(width));
  }

  private static ScalarType timestamp(ChronoUnit unit, String sql) {
    return switch (unit) {
      case NANOS -> same(sql + "_NS", 8);
      case MICROS -> same(sql, 8);
      default -> fixed(sql, 8, Clocks::millisToMicros);
    };
  }

  private static ScalarType time(ChronoUnit unit, boolean zoned) {
    return zoned
        ? fixed("TIMETZ", 8, Clocks.utcTimes(unit))
        : fixed(unit == ChronoUnit.NANOS ? "TIME_NS" : "TIME", 8, Clocks.localTimes(unit));
  }

  // Some writers extend the sign of a small unsigned integer, so only the low bits count.

  private static void lowBytes(Assembled leaf, int from, int count, ByteBuffer out) {
    ColumnVector values = leaf.values();
    for (int i = 0; i < count; i++) {
      out.put(i, (byte) values.getInt(from + i));
    }
  }

  private static void lowShorts(Assembled leaf, int from, int count, ByteBuffer out) {
    ColumnVector values = leaf.values();
    for (int i = 0; i < count; i++) {
      out.putShort(2 * i, (short) values.getInt(from + i));
    }
  }

  /** DuckDB keeps a UUID as a 128-bit integer, with the top bit flipped so that it sorts. */
  private static void uuids(Assembled leaf, int from, int count, ByteBuffer out) {
    ColumnVector values = leaf.values();
    for (int i = 0; i < count; i++) {
      int start = values.start(from + i);
      out.putLong(16 * i, Long.reverseBytes(Bytes.getLong(values.data(), start + 8)));
      out.putLong(
          16 * i + 8, Long.reverseBytes(Bytes.getLong(values.data(), start)) ^ Long.MIN_VALUE);
    }
  }

  private static void halfFloats(Assembled leaf, int from, int count, ByteBuffer out) {
    ColumnVector values = leaf.values();
    for (int i = 0; i < count; i++) {
      out.putFloat(4 * i, Floats.half(Bytes.getShort(values.data(), values.start(from + i))));
    }
  }

  private static void clear(OutputVector out, int count) throws IOException {
    out.validity(count).put(0, new byte[(count + 7) >>> 3]);
  }
}
