package dev.inlay.compat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.inlay.compat.readers.GroupValues;
import dev.inlay.compat.readers.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * Spells rows one way, so that equal text means equal values. Readers differ in how they print a
 * number, in the unit of a time and in the order of a map's entries; nothing here rounds.
 */
final class Rows {
  private Rows() {}

  static List<String> of(List<Group> records) {
    return records.stream()
        .map(record -> spell(Values.array(GroupValues.fields(record)), record.getType()))
        .toList();
  }

  static List<String> of(JsonArray rows, GroupType schema) {
    return rows.asList().stream().map(row -> spell(row, schema)).toList();
  }

  private static String spell(JsonElement value, Type type) {
    if (value.isJsonPrimitive() && type.isPrimitive()) {
      return primitive(value.getAsString(), type.asPrimitiveType());
    } else if (!value.isJsonArray() || type.isPrimitive()) {
      return value.toString();
    }
    JsonArray parts = value.getAsJsonArray();
    GroupType group = type.asGroupType();
    if (group.getLogicalTypeAnnotation() == null) {
      boolean fits = parts.size() == group.getFieldCount();
      return fits ? spellAll(parts, group::getType).toString() : "misshapen " + parts;
    }
    GroupType entry = group.getType(0).asGroupType();
    if (group.getLogicalTypeAnnotation().equals(LogicalTypeAnnotation.listType())) {
      return spellAll(parts, index -> entry.getType(0)).toString();
    }
    return spellAll(parts, index -> entry).stream().sorted().toList().toString();
  }

  private static List<String> spellAll(JsonArray parts, IntFunction<Type> types) {
    List<String> spelled = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      spelled.add(spell(parts.get(index), types.apply(index)));
    }
    return spelled;
  }

  private static String primitive(String text, PrimitiveType type) {
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    if (annotation instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    } else if (annotation instanceof TimeLogicalTypeAnnotation time) {
      return nanoseconds(text, time.getUnit());
    } else if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
      return nanoseconds(text, timestamp.getUnit());
    }
    return switch (type.getPrimitiveTypeName()) {
      case FLOAT, DOUBLE -> Double.toString(Double.parseDouble(text));
      case INT96 -> text.endsWith("ns") ? text : int96(text);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> "0x" + text;
      case BOOLEAN, INT32, INT64 -> text;
    };
  }

  private static String int96(String hex) {
    return Values.array(List.of(GroupValues.int96(HexFormat.of().parseHex(hex)))).getAsString();
  }

  private static String nanoseconds(String text, TimeUnit unit) {
    if (text.endsWith("ns")) {
      return text;
    }
    long nanosPerUnit =
        switch (unit) {
          case MILLIS -> 1_000_000;
          case MICROS -> 1_000;
          case NANOS -> 1;
        };
    return Math.multiplyExact(Long.parseLong(text), nanosPerUnit) + "ns";
  }
}
