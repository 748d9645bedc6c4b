package dev.inlay.compat;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/**
 * An endless table whose every row is a function of its number.
 *
 * @param encodings the columns whose embedded encoding is forced, with its name
 * @param standardColumns the columns that stay standard in a compact file
 */
record Table(
    String name, List<Field> fields, Map<String, String> encodings, List<String> standardColumns) {

  /**
   * A top-level column. Lists, maps, their entries and structs are given as a {@link List}.
   *
   * @param declaration in Parquet's schema syntax
   */
  record Field(String declaration, IntFunction<Object> value) {
    String name() {
      return MessageTypeParser.parseMessageType("message m {" + declaration + "}").getFieldName(0);
    }
  }

  MessageType schema() {
    return MessageTypeParser.parseMessageType(
        fields.stream().map(Field::declaration).collect(joining("\n", "message table {", "}")));
  }

  /** This table with only the columns whose names pass. */
  Table keepColumns(Predicate<String> keep) {
    List<Field> kept = fields.stream().filter(field -> keep.test(field.name())).toList();
    return new Table(name, kept, encodings, standardColumns);
  }

  /** This table with every value of one column changed. */
  Table mapColumn(String column, UnaryOperator<Object> change) {
    List<Field> changed = new ArrayList<>(fields);
    changed.replaceAll(
        field ->
            field.name().equals(column)
                ? new Field(field.declaration(), row -> change.apply(field.value().apply(row)))
                : field);
    return new Table(name, changed, encodings, standardColumns);
  }

  List<Group> rows(int first, int count) {
    MessageType schema = schema();
    return IntStream.range(first, first + count).mapToObj(row -> row(schema, row)).toList();
  }

  private Group row(MessageType schema, int row) {
    Group record = new SimpleGroup(schema);
    fill(record, fields.stream().map(field -> field.value().apply(row)).toList());
    return record;
  }

  private static void fill(Group group, List<?> values) {
    for (int field = 0; field < values.size(); field++) {
      if (values.get(field) != null) {
        add(group, field, values.get(field));
      }
    }
  }

  private static void add(Group parent, int field, Object value) {
    if (value instanceof List<?> values) {
      addGroup(parent.addGroup(field), parent.getType().getType(field), values);
    } else if (value instanceof Boolean flag) {
      parent.add(field, flag);
    } else if (value instanceof Integer number) {
      parent.add(field, number.intValue());
    } else if (value instanceof Long number) {
      parent.add(field, number.longValue());
    } else if (value instanceof Float number) {
      parent.add(field, number.floatValue());
    } else if (value instanceof Double number) {
      parent.add(field, number.doubleValue());
    } else if (value instanceof String text) {
      parent.add(field, text);
    } else {
      parent.add(field, Binary.fromConstantByteArray((byte[]) value));
    }
  }

  private static void addGroup(Group group, Type type, List<?> values) {
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    if (annotation == null) {
      fill(group, values);
      return;
    }
    boolean list = annotation.equals(LogicalTypeAnnotation.listType());
    for (Object entry : values) {
      fill(group.addGroup(0), list ? Collections.singletonList(entry) : (List<?>) entry);
    }
  }
}
