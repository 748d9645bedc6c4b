package dev.inlay.compat;

import dev.inlay.compat.Table.Field;
import dev.inlay.compat.readers.GroupValues;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The data in the matrix's files and in the fixtures. */
final class Tables {
  private static final long MILLIS = 1_700_000_000_000L;
  private static final List<String> WORDS =
      List.of("amber", "birch", "cedar", "é", "", "木目", "inlaid walnut", "🪵", "z");
  private static final List<Double> ODD_NUMBERS =
      List.of(0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

  /** Every physical type, the logical types that all readers know, nulls and nesting. */
  static final Table TYPES =
      new Table(
          "types",
          List.of(
              new Field("required int64 id;", row -> (long) row),
              optional("binary label (STRING);", row -> word(row) + row % 50),
              new Field("required int64 amount;", row -> Math.floorMod(noise(row), 1000L)),
              optional("boolean flag;", row -> noise(row) > 0),
              optional("int32 tiny (INTEGER(8,true));", row -> (int) (byte) noise(row)),
              optional("int32 small (INTEGER(16,true));", row -> (int) (short) noise(row)),
              optional(
                  "int32 medium;",
                  row -> row % 50 < 2 ? Integer.MAX_VALUE + row % 50 : (int) noise(row)),
              optional(
                  "int64 large;", row -> row % 50 < 2 ? Long.MAX_VALUE + row % 50 : noise(row)),
              optional("int96 legacy_instant;", Tables::int96),
              optional("float single;", row -> (float) real(row)),
              optional("double wide;", Tables::real),
              optional("binary raw;", row -> bytes(row, row % 9)),
              optional("fixed_len_byte_array(5) fixed_raw;", row -> bytes(row, 5)),
              optional("int32 born (DATE);", row -> (int) (noise(row) % 20_000)),
              optional("int64 instant_ms (TIMESTAMP(MILLIS,true));", row -> MILLIS + row * 1_001L),
              optional("int64 instant_us (TIMESTAMP(MICROS,true));", row -> MILLIS * 1000 + row),
              optional("int32 price (DECIMAL(9,2));", row -> (int) (noise(row) % 100_000)),
              optional("int64 total (DECIMAL(18,4));", row -> noise(row) >> 20),
              optional("fixed_len_byte_array(12) balance (DECIMAL(28,3));", Tables::decimal),
              new Field("optional int32 absent;", row -> null),
              optional(
                  "group tags (LIST) { repeated group list { optional binary element (STRING); } }",
                  row -> list(row, Tables::word)),
              optional(
                  """
                  group grid (LIST) { repeated group list { optional group element (LIST) {
                    repeated group list { optional int32 element; } } } }
                  """,
                  row -> list(row, outer -> list(outer, inner -> inner))),
              optional(
                  """
                  group stock (MAP) { repeated group key_value {
                    required binary key (STRING); optional int64 value; } }
                  """,
                  Tables::entries),
              optional(
                  "group place { required double x; optional binary name (STRING); }",
                  row -> Arrays.asList(row / 4.0, row % 3 == 0 ? null : word(row)))),
          Map.of(),
          List.of("id", "label"));

  /**
   * The common types in a file too large to be embedded whole, with one column that is worth a copy
   * in all row groups but the second. No fixture holds it.
   */
  static final Table UNEVEN = uneven();

  /** Logical types that some readers refuse in any file. */
  static final Table NEWER_TYPES =
      new Table(
          "newer-types",
          List.of(
              optional("int32 unsigned_8 (INTEGER(8,false));", row -> (int) noise(row) & 0xFF),
              optional("int32 unsigned_32 (INTEGER(32,false));", row -> (int) noise(row)),
              optional("int64 unsigned_64 (INTEGER(64,false));", Tables::noise),
              optional("int32 clock_ms (TIME(MILLIS,false));", row -> row * 61_001),
              optional("int64 clock_us (TIME(MICROS,false));", row -> row * 61_000_001L),
              optional("int64 local_us (TIMESTAMP(MICROS,false));", row -> MILLIS * 1000 - row),
              // Whole microseconds, because DuckDB 0.10 drops anything finer from any file.
              optional(
                  "int64 local_ns (TIMESTAMP(NANOS,false));", row -> (MILLIS * 1000 + row) * 1000),
              optional("fixed_len_byte_array(16) token (UUID);", row -> bytes(row, 16)),
              optional("binary suit (ENUM);", row -> row % 2 == 0 ? "CLUBS" : "HEARTS"),
              optional("binary document (JSON);", row -> "{\"row\":" + row + "}")),
          Map.of(),
          List.of());

  /** One column for each built-in encoding, with the kind of data that it is for. */
  static final Table ENCODINGS = encodings();

  /** What {@link RecordsFormat} holds. No fixture has it. */
  static final Table RECORDS =
      new Table(
          "records",
          TYPES.keepColumns(List.of("id", "amount")::contains).fields(),
          Map.of(),
          List.of());

  static final List<Table> ALL = List.of(TYPES, NEWER_TYPES, ENCODINGS);

  private Tables() {}

  private static Table uneven() {
    List<Field> fields = new ArrayList<>(TYPES.fields());
    fields.add(new Field("required binary ballast;", row -> bytes(row, 256)));
    fields.add(
        new Field(
            "optional group ticks (LIST) { repeated group list { required int64 element; } }",
            row ->
                row / Variant.ROW_GROUP_ROWS == 1
                    ? null
                    : LongStream.range(row * 200L, (row + 1) * 200L).boxed().toList()));
    return new Table("uneven", fields, Map.of(), TYPES.standardColumns());
  }

  private static Table encodings() {
    Map<String, Field> columns = new LinkedHashMap<>();
    columns.put("auto", optional("int64 %s;", row -> row / 10 * 500L));
    columns.put("plain", optional("binary %s;", row -> bytes(row, row % 5)));
    columns.put("rle", optional("int32 %s;", row -> row / 40));
    columns.put("bitpack", optional("int64 %s;", row -> noise(row) >> (row % 61 == 0 ? 0 : 51)));
    columns.put("byte-planes", optional("int64 %s;", row -> noise(row) & 0xFF00_0F00_03FFL));
    columns.put("delta", optional("int64 %s;", row -> MILLIS + row * 100L + noise(row) % 9));
    columns.put("sparse", optional("int32 %s;", row -> row % 37 == 0 ? row : 7));
    columns.put("constant", optional("int32 %s;", row -> 42));
    columns.put("sequence", new Field("required int64 %s;", row -> 5 + 3L * row));
    columns.put("divisor", optional("int64 %s;", row -> noise(row) % 5000 * 60_000));
    columns.put("dictionary", optional("binary %s (STRING);", Tables::word));
    columns.put("alp", optional("double %s;", Tables::real));
    columns.put("alp-rd", optional("double %s;", row -> Math.sqrt(row + 2.0)));
    columns.put("fsst", optional("binary %s (STRING);", Tables::sentence));
    columns.put("substrings", optional("binary %s (STRING);", Tables::sentence));
    columns.put("prefix", optional("binary %s (STRING);", row -> "warehouse/shelf/" + row));
    columns.put(
        "decimal", optional("fixed_len_byte_array(12) %s (DECIMAL(28,3));", Tables::decimal));
    columns.put("cascade", optional("int64 %s;", row -> row / 10 * 500L));
    columns.put("bins", optional("int64 %s;", row -> noise(row) >>> (40 + row % 24)));
    columns.put("short-float", optional("double %s;", row -> (double) (float) Math.sqrt(row)));
    columns.put("grid", optional("double %s;", row -> row * 0.3048 - 7));
    columns.put("geometry", optional("binary %s;", Tables::point));
    columns.put(
        "spelled", optional("binary %s (STRING);", row -> new UUID(row, noise(row)).toString()));
    List<Field> fields = new ArrayList<>();
    Map<String, String> encodings = new LinkedHashMap<>();
    columns.forEach(
        (encoding, field) -> {
          String column = "as_" + encoding.replace('-', '_');
          fields.add(new Field(field.declaration().formatted(column), field.value()));
          encodings.put(column, encoding);
        });
    return new Table("encodings", fields, encodings, List.of());
  }

  /** Null in about one row of seven, and not in the same rows as its neighbours. */
  private static Field optional(String declaration, IntFunction<Object> value) {
    return new Field(
        "optional " + declaration,
        row -> noise(row ^ declaration.hashCode()) % 7 == 0 ? null : value.apply(row));
  }

  private static long noise(int row) {
    return new SplittableRandom(row).nextLong();
  }

  private static double real(int row) {
    return row % 90 < ODD_NUMBERS.size() ? ODD_NUMBERS.get(row % 90) : noise(row) % 100_000 / 100.0;
  }

  private static String word(int row) {
    return WORDS.get(Math.floorMod(noise(row), WORDS.size()));
  }

  private static String sentence(int row) {
    return word(row) + " beside the " + word(row + 1) + " and " + word(row + 2);
  }

  private static byte[] bytes(int row, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(row).nextBytes(bytes);
    return bytes;
  }

  private static byte[] decimal(int row) {
    long unscaled = noise(row) >> 24;
    return ByteBuffer.allocate(12).putInt(unscaled < 0 ? -1 : 0).putLong(unscaled).array();
  }

  /** In WKB. */
  private static byte[] point(int row) {
    return ByteBuffer.allocate(21)
        .put((byte) 0)
        .putInt(1)
        .putDouble(row / 8.0)
        .putDouble((double) (noise(row) % 90))
        .array();
  }

  private static byte[] int96(int row) {
    return ByteBuffer.allocate(12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(row * 61_000_001_000L)
        .putInt(GroupValues.EPOCH_JULIAN_DAY + 19_000 + row)
        .array();
  }

  /** Up to three elements, some of them null. */
  private static List<Object> list(int row, IntFunction<Object> element) {
    return IntStream.range(row, row + Math.floorMod(noise(row), 4))
        .mapToObj(index -> index % 5 == 0 ? null : element.apply(index + 1))
        .toList();
  }

  private static List<?> entries(int row) {
    return IntStream.range(0, row % 3)
        .mapToObj(index -> Arrays.asList("key" + index, row % 4 == 0 ? null : (long) row + index))
        .toList();
  }
}
