package dev.inlay.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.expressions.Term;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Random changes to a table, all made by stock Iceberg. The first three columns always stay. */
final class RandomHistory {
  static final Schema SCHEMA =
      new Schema(
          required(1, "id", Types.IntegerType.get()),
          optional(2, "kind", Types.StringType.get()),
          optional(3, "at", Types.TimestampType.withZone()),
          optional(4, "ratio", Types.FloatType.get()),
          optional(5, "price", Types.DecimalType.of(9, 2)),
          optional(
              6,
              "place",
              Types.StructType.of(
                  optional(9, "x", Types.IntegerType.get()),
                  required(10, "y", Types.DoubleType.get()))),
          optional(
              7,
              "parts",
              Types.ListType.ofOptional(
                  11, Types.StructType.of(optional(12, "n", Types.IntegerType.get())))),
          optional(
              8,
              "tags",
              Types.MapType.ofOptional(13, 14, Types.StringType.get(), Types.FloatType.get())));

  static final LocalDateTime START = LocalDateTime.of(1969, 12, 30, 0, 0);
  static final List<String> KINDS = List.of("a", "ab", "b/c d", "é");

  private static final int FIXED_COLUMNS = 3;
  private static final List<Type> ADDED =
      List.of(
          Types.IntegerType.get(),
          Types.BooleanType.get(),
          Types.StringType.get(),
          Types.DateType.get(),
          Types.TimeType.get(),
          Types.TimestampType.withoutZone(),
          Types.DoubleType.get(),
          Types.DecimalType.of(20, 3),
          Types.BinaryType.get(),
          Types.FixedType.ofLength(3),
          Types.UUIDType.get());

  private final Stock stock;
  private final Table table;
  private final Random random;
  private final List<String> freeNames = new ArrayList<>();
  private int nextId;
  private int nextName;

  RandomHistory(Stock stock, Random random) {
    this.stock = stock;
    this.table = stock.table();
    this.random = random;
  }

  /** Every row has had an id below this. */
  int ids() {
    return nextId;
  }

  String name(int fieldId) {
    return table.schema().findColumnName(fieldId);
  }

  void append() throws IOException {
    List<Record> rows = new ArrayList<>();
    for (int left = 1 + random.nextInt(300); left > 0; left--) {
      Record row = struct(table.schema().asStruct());
      // Some ids come again, after an equality delete that must not touch them.
      int id = random.nextInt(10) == 0 ? random.nextInt(nextId + 1) : nextId++;
      boolean wide = table.schema().findType(1).equals(Types.LongType.get());
      row.setField(name(1), wide ? (Object) (long) id : (Object) id);
      rows.add(row);
    }
    stock.append(rows, FileFormat.PARQUET);
  }

  void deleteByPosition() throws IOException {
    int every = 1 + random.nextInt(9);
    int below = random.nextInt(nextId + 1);
    stock.deleteByPosition(row -> id(row) % every == 0 && id(row) < below, deleteFormat());
  }

  void deleteByEquality() throws IOException {
    int rest = random.nextInt(7);
    String[] columns =
        random.nextBoolean() ? new String[] {name(1)} : new String[] {name(1), name(2)};
    stock.deleteByEquality(row -> id(row) % 7 == rest, deleteFormat(), columns);
  }

  long id(Record row) {
    return ((Number) row.getField(name(1))).longValue();
  }

  private FileFormat deleteFormat() {
    return random.nextInt(4) == 0 ? FileFormat.AVRO : FileFormat.PARQUET;
  }

  void changePartitions() {
    List<Term> terms =
        List.of(
            Expressions.ref(name(2)),
            Expressions.truncate(name(2), 1),
            Expressions.bucket(name(1), 2),
            Expressions.year(name(3)));
    if (table.spec().isPartitioned()) {
      table.updateSpec().removeField(table.spec().fields().get(0).name()).commit();
    }
    if (random.nextInt(5) > 0) {
      table.updateSpec().addField("key" + nextName++, pick(terms)).commit();
    }
  }

  void changeSchema() {
    Schema schema = table.schema();
    UpdateSchema update = table.updateSchema();
    List<NestedField> named =
        TypeUtil.indexById(schema.asStruct()).values().stream()
            .filter(field -> !List.of("element", "key", "value").contains(field.name()))
            .sorted((left, right) -> left.fieldId() - right.fieldId())
            .toList();
    NestedField field = pick(named);
    String path = name(field.fieldId());
    switch (random.nextInt(6)) {
      case 0 -> {
        update.renameColumn(path, newName());
        freeNames.add(field.name());
      }
      case 1 -> {
        if (field.fieldId() > FIXED_COLUMNS
            && field.type().isPrimitiveType()
            && !path.contains(".")) {
          update.deleteColumn(path);
          freeNames.add(field.name());
        } else {
          update.moveFirst(path);
        }
      }
      case 2, 3 ->
          named.stream().filter(any -> random.nextBoolean()).forEach(any -> promote(any, update));
      default -> add(update);
    }
    update.commit();
  }

  private void promote(NestedField field, UpdateSchema update) {
    String path = name(field.fieldId());
    if (field.type().equals(Types.IntegerType.get())) {
      update.updateColumn(path, Types.LongType.get());
    } else if (field.type().equals(Types.FloatType.get())) {
      update.updateColumn(path, Types.DoubleType.get());
    } else if (field.type() instanceof Types.DecimalType decimal && decimal.precision() < 30) {
      update.updateColumn(path, Types.DecimalType.of(decimal.precision() + 7, decimal.scale()));
    }
  }

  private void add(UpdateSchema update) {
    String parent = random.nextBoolean() ? null : name(random.nextBoolean() ? 6 : 7);
    Type type = pick(ADDED);
    Literal<?> initial =
        switch (type.typeId()) {
          case INTEGER -> Literal.of(7);
          case BOOLEAN -> Literal.of(true);
          case STRING -> Literal.of("as before");
          case DOUBLE -> Literal.of(-0.5);
          case DECIMAL -> Literal.of(new BigDecimal("-12.345"));
          case DATE -> Literal.of("1960-02-03").to(type);
          default -> null;
        };
    if (TableUtil.formatVersion(table) < 3 || initial == null) {
      update.addColumn(parent, newName(), type);
    } else if (random.nextBoolean()) {
      update.addColumn(parent, newName(), type, null, initial);
    } else {
      update.addRequiredColumn(parent, newName(), type, null, initial);
    }
  }

  /** Often the name that another column had, so that matching by name would go wrong. */
  private String newName() {
    return freeNames.isEmpty() || random.nextBoolean() ? "c" + nextName++ : freeNames.remove(0);
  }

  private Record struct(Types.StructType type) {
    Record record = GenericRecord.create(type);
    type.fields().forEach(field -> record.setField(field.name(), value(field)));
    return record;
  }

  private Object value(NestedField field) {
    if (field.isOptional() && random.nextInt(5) == 0) {
      return null;
    }
    Type type = field.type();
    double real = pick(List.of(Double.NaN, -0.0, random.nextGaussian(), random.nextGaussian()));
    LocalDateTime time = START.plusMinutes(random.nextInt(4 * 24 * 60));
    byte[] bytes = {(byte) random.nextInt(), 0, (byte) random.nextInt()};
    return switch (type.typeId()) {
      case BOOLEAN -> random.nextBoolean();
      case INTEGER -> random.nextInt(20) - 5;
      case LONG -> random.nextLong() >> random.nextInt(64);
      case FLOAT -> (float) real;
      case DOUBLE -> real;
      case DECIMAL ->
          BigDecimal.valueOf(random.nextInt(2000) - 1000, ((Types.DecimalType) type).scale());
      case STRING -> pick(KINDS);
      case DATE -> LocalDate.ofEpochDay(random.nextInt(100) - 50);
      case TIME -> LocalTime.ofSecondOfDay(random.nextInt(86_400));
      case TIMESTAMP ->
          type.equals(Types.TimestampType.withZone()) ? time.atOffset(ZoneOffset.UTC) : time;
      case BINARY -> ByteBuffer.wrap(bytes, 0, random.nextInt(4));
      case FIXED -> bytes;
      case UUID -> new UUID(random.nextLong(), random.nextLong());
      case STRUCT -> struct(type.asStructType());
      case LIST -> list(type.asListType());
      default -> map(type.asMapType());
    };
  }

  private List<Object> list(Types.ListType type) {
    List<Object> list = new ArrayList<>();
    for (int left = random.nextInt(3); left > 0; left--) {
      list.add(value(type.fields().get(0)));
    }
    return list;
  }

  private Map<Object, Object> map(Types.MapType type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int left = random.nextInt(3); left > 0; left--) {
      map.put(value(type.fields().get(0)), value(type.fields().get(1)));
    }
    return map;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
