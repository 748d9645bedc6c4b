package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.nested.Shape.Kind;
import dev.inlay.spark.internal.read.FieldBinder;
import dev.inlay.spark.internal.read.FieldBinder.Binding;
import dev.inlay.spark.internal.read.FieldBinder.Constant;
import dev.inlay.spark.internal.read.FieldBinder.Member;
import dev.inlay.spark.internal.read.FieldView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Lays an Iceberg schema over one file's, by the specification's rules for column projection. */
final class IdProjection {
  private final FieldBinder binder;
  private final StoredIds ids;
  private final Map<Integer, ?> constants;
  private final StructType schema;
  private final List<FieldView> fields = new ArrayList<>();

  /** {@code constants} has the values of partition and metadata columns, in Spark's form. */
  IdProjection(
      InlayFile file, Schema wanted, @Nullable NameMapping mapping, Map<Integer, ?> constants)
      throws LeftToIceberg {
    List<Shape> stored = Shape.of(file.schema().messageType());
    this.binder = new FieldBinder(file);
    this.ids = new StoredIds(stored, mapping);
    this.constants = constants;
    this.schema = (StructType) sparkType(wanted.asStruct());
    Map<Integer, Shape> byId = ids.index(stored);
    for (NestedField field : wanted.columns()) {
      fields.add(column(field, byId.get(field.fieldId())));
    }
  }

  FieldBinder binder() {
    return binder;
  }

  StructType schema() {
    return schema;
  }

  List<FieldView> fields() {
    return fields;
  }

  private FieldView column(NestedField field, @Nullable Shape stored) throws LeftToIceberg {
    int id = field.fieldId();
    if (id == MetadataColumns.ROW_POSITION.fieldId()) {
      return FieldView.ROW_NUMBERS;
    } else if (id == MetadataColumns.IS_DELETED.fieldId()) {
      return MetadataViews.NOT_DELETED;
    } else if (id == MetadataColumns.ROW_ID.fieldId()) {
      return lineage(field, stored, 1);
    } else if (id == MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId()) {
      return lineage(field, stored, 0);
    }
    return binder.column(member(field, stored), sparkType(field.type()));
  }

  /** Filters must not test these in the file, where a null stands for the inherited value. */
  private FieldView lineage(NestedField field, @Nullable Shape stored, int step)
      throws LeftToIceberg {
    var nulls = new Constant(DataTypes.LongType, null).atTop();
    if (constants.get(MetadataColumns.ROW_ID.fieldId()) == null
        || !(constants.get(field.fieldId()) instanceof Long first)) {
      return nulls;
    }
    FieldView written = stored == null ? nulls : leaf(field.type(), stored).atTop();
    return MetadataViews.inherited(written, first, step);
  }

  private Member member(NestedField field, @Nullable Shape stored) throws LeftToIceberg {
    if (constants.containsKey(field.fieldId())) {
      return new Constant(sparkType(field.type()), constants.get(field.fieldId()));
    } else if (stored != null) {
      return bind(field, stored);
    } else if (field.isRequired() && field.initialDefault() == null) {
      throw new LeftToIceberg("no value for " + field);
    }
    return new Constant(
        sparkType(field.type()), SparkUtil.internalToSpark(field.type(), field.initialDefault()));
  }

  private Binding bind(NestedField field, Shape stored) throws LeftToIceberg {
    Type type = field.type();
    DataType shown = sparkType(type);
    if (!ids.is(stored, field.fieldId())) {
      throw new LeftToIceberg("another id for " + field);
    } else if (type.isStructType() && stored.kind() == Kind.STRUCT) {
      Map<Integer, Shape> byId = ids.index(stored.children());
      List<Member> members = new ArrayList<>();
      for (NestedField child : type.asStructType().fields()) {
        members.add(member(child, byId.get(child.fieldId())));
      }
      return binder.struct(stored, shown, members);
    } else if (type.isListType() && stored.kind() == Kind.LIST) {
      return binder.list(stored, shown, bind(type.asListType().fields().get(0), stored.element()));
    } else if (type.isMapType() && stored.kind() == Kind.MAP) {
      List<NestedField> wanted = type.asMapType().fields();
      List<Shape> pair = stored.element().children();
      Binding key = bind(wanted.get(0), pair.get(0));
      return binder.map(stored, shown, key, bind(wanted.get(1), pair.get(1)));
    } else if (type.isVariantType() && stored.kind() == Kind.STRUCT) {
      return wholeVariant(stored, shown);
    }
    Binding values = leaf(type, stored);
    binder.allowFilters(ResidualFilters.attribute(field.fieldId()), stored, shown);
    return values;
  }

  private Binding wholeVariant(Shape stored, DataType shown) throws LeftToIceberg {
    List<Shape> parts = stored.children();
    if (!parts.stream().map(Shape::name).toList().equals(List.of("metadata", "value"))
        || parts.stream().anyMatch(Shape::nullable)) {
      throw new LeftToIceberg("a shredded variant");
    }
    Type bytes = Types.BinaryType.get();
    return binder.struct(
        stored, shown, List.of(leaf(bytes, parts.get(1)), leaf(bytes, parts.get(0))));
  }

  private Binding leaf(Type type, Shape stored) throws LeftToIceberg {
    return binder.firstLeaf(stored, StoredTypes.view(stored, type, sparkType(type)));
  }

  private static DataType sparkType(Type type) throws LeftToIceberg {
    try {
      return SparkSchemaUtil.convert(type);
    } catch (UnsupportedOperationException e) {
      throw new LeftToIceberg("no Spark type for " + type);
    }
  }
}
