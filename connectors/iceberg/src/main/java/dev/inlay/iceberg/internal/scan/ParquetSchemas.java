package dev.inlay.iceberg.internal.scan;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.inlay.parquet.Schema;
import java.util.List;
import org.apache.iceberg.parquet.TypeToMessageType;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * Gives Iceberg's fields the types that it writes them with. Its own conversion would also change
 * their names to suit Avro, and leave out those of unknown type.
 */
final class ParquetSchemas {
  private static final byte VARIANT_VERSION = 1;

  private ParquetSchemas() {}

  static Schema of(List<NestedField> fields) {
    return Schema.of(new MessageType("table", convert(fields)));
  }

  private static Type[] convert(List<NestedField> fields) {
    return fields.stream().map(ParquetSchemas::convert).toArray(Type[]::new);
  }

  private static Type convert(NestedField field) {
    Type.Repetition repetition = field.isOptional() ? OPTIONAL : REQUIRED;
    org.apache.iceberg.types.Type type = field.type();
    if (type.isPrimitiveType()) {
      return leaf(field, repetition);
    }
    Types.GroupBuilder<?> group = Types.buildGroup(repetition).id(field.fieldId());
    if (type.isVariantType()) {
      group
          .as(LogicalTypeAnnotation.variantType(VARIANT_VERSION))
          .addField(Types.required(PrimitiveTypeName.BINARY).named("metadata"))
          .addField(Types.required(PrimitiveTypeName.BINARY).named("value"));
    } else if (type.isStructType()) {
      group.addFields(convert(type.asStructType().fields()));
    } else {
      boolean list = type.isListType();
      group
          .as(list ? LogicalTypeAnnotation.listType() : LogicalTypeAnnotation.mapType())
          .addField(
              Types.repeatedGroup()
                  .addFields(convert(type.asNestedType().fields()))
                  .named(list ? "list" : "key_value"));
    }
    return (Type) group.named(field.name());
  }

  private static Type leaf(NestedField field, Type.Repetition repetition) {
    PrimitiveType written =
        field.type().typeId() == org.apache.iceberg.types.Type.TypeID.UNKNOWN
            ? Types.optional(PrimitiveTypeName.INT32)
                .as(LogicalTypeAnnotation.unknownType())
                .named("leaf")
            : new TypeToMessageType()
                .primitive(field.type().asPrimitiveType(), repetition, field.fieldId(), "leaf")
                .asPrimitiveType();
    return Types.primitive(written.getPrimitiveTypeName(), repetition)
        .length(written.getTypeLength())
        .as(written.getLogicalTypeAnnotation())
        .id(field.fieldId())
        .named(field.name());
  }
}
