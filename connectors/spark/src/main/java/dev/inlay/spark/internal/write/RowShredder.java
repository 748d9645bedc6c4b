package dev.inlay.spark.internal.write;

import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Derives a Parquet schema from Spark's, and splits rows into its leaves' levels and values. */
final class RowShredder {
  private static final StructType VARIANT_PARTS =
      new StructType()
          .add("value", DataTypes.BinaryType, false)
          .add("metadata", DataTypes.BinaryType, false);

  @FunctionalInterface
  private interface Shred {
    void write(SpecializedGetters parent, int ordinal, int repetition);
  }

  private record Field(Type type, Shred shred) {}

  /** How many lists enclose a field, and how many optional or repeated fields lead to it. */
  private record Levels(int repetition, int definition) {
    Levels insideList() {
      return new Levels(repetition + 1, definition + 1);
    }
  }

  private final WriteSettings settings;
  private final List<VectorBuilder> columns = new ArrayList<>();
  private final Field[] fields;
  private final MessageType schema;
  private int leafCount;

  RowShredder(StructType rowType, WriteSettings settings) {
    this.settings = settings;
    fields = fields(rowType, new Levels(0, 0));
    schema = new MessageType("spark_schema", types(fields));
    Schema.of(schema).columns().forEach(column -> columns.add(new VectorBuilder(column.type())));
  }

  MessageType schema() {
    return schema;
  }

  /** What has been written, one builder for each leaf. */
  List<VectorBuilder> columns() {
    return columns;
  }

  void write(InternalRow row) {
    writeFields(fields, row, 0);
  }

  private static void writeFields(Field[] fields, InternalRow struct, int repetition) {
    for (int ordinal = 0; ordinal < fields.length; ordinal++) {
      fields[ordinal].shred().write(struct, ordinal, repetition);
    }
  }

  private Field[] fields(StructType struct, Levels levels) {
    var children = new Field[struct.length()];
    for (int ordinal = 0; ordinal < children.length; ordinal++) {
      StructField source = struct.fields()[ordinal];
      Field child = field(source.name(), source.dataType(), source.nullable(), levels);
      children[ordinal] =
          settings.fieldIds() && ParquetUtils.hasFieldId(source)
              ? new Field(child.type().withId(ParquetUtils.getFieldId(source)), child.shred())
              : child;
    }
    return children;
  }

  private Field field(String name, DataType type, boolean nullable, Levels outer) {
    int firstLeaf = leafCount;
    Field present =
        nullable
            ? value(
                name,
                type,
                Repetition.OPTIONAL,
                new Levels(outer.repetition(), outer.definition() + 1))
            : value(name, type, Repetition.REQUIRED, outer);
    int endLeaf = leafCount;
    Shred shred = present.shred();
    return new Field(
        present.type(),
        (parent, ordinal, repetition) -> {
          if (!parent.isNullAt(ordinal)) {
            shred.write(parent, ordinal, repetition);
          } else if (nullable) {
            writeNull(firstLeaf, endLeaf, repetition, outer.definition());
          } else {
            throw new IllegalArgumentException(name + " is declared NOT NULL but holds a null");
          }
        });
  }

  private Field value(String name, DataType type, Repetition presence, Levels levels) {
    LeafWriter.Getter<InternalRow> variant = NewerWriters.variantParts(type);
    if (type instanceof UserDefinedType<?> custom) {
      return value(name, custom.sqlType(), presence, levels);
    } else if (type instanceof StructType struct) {
      Field[] children = fields(struct, levels);
      return new Field(
          group(name, presence, null, children),
          (parent, ordinal, repetition) ->
              writeFields(children, parent.getStruct(ordinal, children.length), repetition));
    } else if (variant != null) {
      Field[] parts = fields(VARIANT_PARTS, levels);
      var annotation =
          settings.annotateVariants() ? LogicalTypeAnnotation.variantType((byte) 1) : null;
      return new Field(
          group(name, presence, annotation, parts),
          (parent, ordinal, repetition) ->
              writeFields(parts, variant.get(parent, ordinal), repetition));
    } else if (type instanceof ArrayType array) {
      return list(name, array, presence, levels);
    } else if (type instanceof MapType map) {
      return map(name, map, presence, levels);
    }
    LeafWriter leaf = LeafWriter.of(type, settings);
    LeafWriter.Append append = leaf.append();
    int column = leafCount++;
    return new Field(
        Types.primitive(leaf.physical(), presence)
            .length(leaf.length())
            .as(leaf.logical())
            .named(name),
        (parent, ordinal, repetition) ->
            append.to(columns.get(column), repetition, parent, ordinal));
  }

  private Field list(String name, ArrayType type, Repetition presence, Levels levels) {
    int firstLeaf = leafCount;
    Field element = field("element", type.elementType(), type.containsNull(), levels.insideList());
    int endLeaf = leafCount;
    return new Field(
        Types.buildGroup(presence)
            .as(LogicalTypeAnnotation.listType())
            .addField(group("list", Repetition.REPEATED, null, element))
            .named(name),
        (parent, ordinal, repetition) -> {
          ArrayData elements = parent.getArray(ordinal);
          if (elements.numElements() == 0) {
            writeNull(firstLeaf, endLeaf, repetition, levels.definition());
          }
          writeElements(element, elements, repetition, levels);
        });
  }

  private Field map(String name, MapType type, Repetition presence, Levels levels) {
    int firstLeaf = leafCount;
    Field key = field("key", type.keyType(), false, levels.insideList());
    Field value = field("value", type.valueType(), type.valueContainsNull(), levels.insideList());
    int endLeaf = leafCount;
    return new Field(
        Types.buildGroup(presence)
            .as(LogicalTypeAnnotation.mapType())
            .addField(group("key_value", Repetition.REPEATED, null, key, value))
            .named(name),
        (parent, ordinal, repetition) -> {
          MapData entries = parent.getMap(ordinal);
          if (entries.numElements() == 0) {
            writeNull(firstLeaf, endLeaf, repetition, levels.definition());
          }
          writeElements(key, entries.keyArray(), repetition, levels);
          writeElements(value, entries.valueArray(), repetition, levels);
        });
  }

  private static void writeElements(Field element, ArrayData values, int repetition, Levels list) {
    for (int index = 0; index < values.numElements(); index++) {
      element.shred().write(values, index, index == 0 ? repetition : list.repetition() + 1);
    }
  }

  private void writeNull(int firstLeaf, int endLeaf, int repetition, int definition) {
    for (int leaf = firstLeaf; leaf < endLeaf; leaf++) {
      columns.get(leaf).addNull(repetition, definition);
    }
  }

  private static GroupType group(
      String name, Repetition presence, @Nullable LogicalTypeAnnotation logical, Field... fields) {
    return Types.buildGroup(presence).as(logical).addFields(types(fields)).named(name);
  }

  private static Type[] types(Field[] fields) {
    return Arrays.stream(fields).map(Field::type).toArray(Type[]::new);
  }
}
