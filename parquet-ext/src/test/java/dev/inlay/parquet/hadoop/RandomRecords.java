package dev.inlay.parquet.hadoop;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** Seeded schemas of any shape, records for them, and projections of them. */
final class RandomRecords {
  private final Random random;
  private final int spread;

  RandomRecords(Random random) {
    this.random = random;
    this.spread = random.nextBoolean() ? 8 : 2000;
  }

  /** The first column is the row's number. */
  MessageType schema() {
    List<Type> fields = new ArrayList<>(List.of(Types.required(INT64).named("row")));
    fields.addAll(fields(3 + random.nextInt(3), 0));
    return new MessageType("record", fields);
  }

  List<Group> records(MessageType schema, int count) {
    List<Group> records = new ArrayList<>();
    for (long row = 0; row < count; row++) {
      var record = new SimpleGroup(schema);
      record.add(0, row);
      fill(record, 1);
      records.add(record);
    }
    return records;
  }

  /** Some of the fields in another order, and at times one that the file lacks. */
  MessageType projection(MessageType schema) {
    return new MessageType(schema.getName(), someFields(schema));
  }

  Comparable<?> value(PrimitiveType type) {
    int number = random.nextInt(spread) - spread / 4;
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> number % 2 == 0;
      case INT32 -> number;
      case INT64 -> number * 1_000_000_007L;
      case FLOAT -> number == 1 ? -0f : number == 2 ? Float.NaN : number / 4f;
      case DOUBLE -> number == 1 ? -0d : number == 2 ? Double.NaN : number / 100d;
      case BINARY -> Binary.fromString(number == 0 ? "" : (number % 3 == 0 ? "é" : "z") + number);
      case INT96, FIXED_LEN_BYTE_ARRAY -> {
        byte[] bytes = new byte[type.getPrimitiveTypeName() == INT96 ? 12 : type.getTypeLength()];
        new Random(number * 7919L).nextBytes(bytes);
        yield Binary.fromConstantByteArray(bytes);
      }
    };
  }

  private List<Type> fields(int count, int depth) {
    List<Type> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Repetition repetition = List.of(Repetition.values()).get(random.nextInt(3));
      String name = "f" + depth + i;
      fields.add(
          depth < 3 && random.nextInt(3) == 0
              ? new GroupType(repetition, name, fields(1 + random.nextInt(3), depth + 1))
              : leaf(repetition, name));
    }
    return fields;
  }

  private Type leaf(Repetition repetition, String name) {
    PrimitiveTypeName physical = List.of(PrimitiveTypeName.values()).get(random.nextInt(8));
    var leaf = Types.primitive(physical, repetition);
    if (physical == FIXED_LEN_BYTE_ARRAY) {
      leaf.length(5).as(random.nextBoolean() ? LogicalTypeAnnotation.decimalType(2, 11) : null);
    } else if (physical == INT32 && random.nextBoolean()) {
      leaf.as(LogicalTypeAnnotation.intType(32, false));
    }
    return leaf.named(name);
  }

  private void fill(Group group, int firstField) {
    for (int i = firstField; i < group.getType().getFieldCount(); i++) {
      Type field = group.getType().getType(i);
      int count =
          switch (field.getRepetition()) {
            case REQUIRED -> 1;
            case OPTIONAL -> random.nextInt(4) == 0 ? 0 : 1;
            case REPEATED -> random.nextInt(4);
          };
      for (int n = 0; n < count; n++) {
        if (field.isPrimitive()) {
          add(group, i, value(field.asPrimitiveType()));
        } else {
          fill(group.addGroup(i), 0);
        }
      }
    }
  }

  private static void add(Group group, int field, Object value) {
    switch (group.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(field, (boolean) value);
      case INT32 -> group.add(field, (int) value);
      case INT64 -> group.add(field, (long) value);
      case FLOAT -> group.add(field, (float) value);
      case DOUBLE -> group.add(field, (double) value);
      default -> group.add(field, (Binary) value);
    }
  }

  private List<Type> someFields(GroupType group) {
    List<Type> fields = new ArrayList<>(group.getFields());
    Collections.shuffle(fields, random);
    List<Type> kept = new ArrayList<>();
    for (Type field : fields.subList(0, 1 + random.nextInt(fields.size()))) {
      kept.add(
          field.isPrimitive()
              ? field
              : field.asGroupType().withNewFields(someFields(field.asGroupType())));
    }
    if (random.nextInt(4) == 0) {
      kept.add(random.nextInt(kept.size()), Types.optional(INT32).named("absent"));
    }
    return kept;
  }
}
