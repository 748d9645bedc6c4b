package dev.inlay.iceberg.internal.scan;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** What a table's field ids stand for, those of dropped columns too. */
final class FieldIds implements Serializable {
  private static final long serialVersionUID = 1;

  /** The one that is being read, and then all others from the newest. */
  private final ArrayList<Schema> schemas;

  private final @Nullable NameMapping names;

  FieldIds(Schema read, TableMetadata table) {
    schemas = new ArrayList<>(table.schemas());
    schemas.sort(Comparator.comparingInt(Schema::schemaId).reversed());
    schemas.add(0, read);
    String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    names = mapping == null ? null : NameMappingParser.fromJson(mapping);
  }

  /** In a file without ids, a column yields to its partition's value, and so gets no id. */
  MessageType identify(MessageType stored, String file, PartitionSpec spec) throws IOException {
    if (ParquetSchemaUtil.hasIds(stored)) {
      return stored;
    } else if (names == null) {
      throw new IOException(
          "%s has no field ids, and its table has no %s to say which column is which"
              .formatted(file, TableProperties.DEFAULT_NAME_MAPPING));
    }
    Set<Integer> keys = spec.identitySourceIds();
    List<MappedField> others =
        names.asMappedFields().fields().stream()
            .filter(field -> field.id() == null || !keys.contains(field.id()))
            .toList();
    return ParquetSchemaUtil.applyNameMapping(stored, NameMapping.of(others));
  }

  @Nullable Type typeOf(int id) {
    Schema schema = holding(id);
    return schema == null ? null : schema.findType(id);
  }

  /** The value in rows that are older than the field. */
  @Nullable Object initialDefault(int id) {
    Schema schema = holding(id);
    return schema == null ? null : schema.findField(id).initialDefault();
  }

  /** The top-level field that holds this one, with nothing else in it. */
  NestedField alone(int id) throws IOException {
    Schema schema = holding(id);
    if (schema == null) {
      throw new IOException(
          "an equality delete names the field %d, which no schema has".formatted(id));
    }
    return TypeUtil.select(schema, Set.of(id)).columns().get(0);
  }

  private @Nullable Schema holding(int id) {
    return schemas.stream().filter(schema -> schema.findField(id) != null).findFirst().orElse(null);
  }
}
