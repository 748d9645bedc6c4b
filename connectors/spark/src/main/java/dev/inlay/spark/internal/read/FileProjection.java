package dev.inlay.spark.internal.read;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.nested.Shape.Kind;
import dev.inlay.spark.internal.read.FieldBinder.Binding;
import dev.inlay.spark.internal.read.FieldBinder.Constant;
import dev.inlay.spark.internal.read.FieldBinder.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.execution.datasources.SchemaColumnConvertNotSupportedException;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;

/** Lays the schema that Spark asks for over one file's: which leaves to read, and as what. */
final class FileProjection {
  private final Place place;
  private final FieldBinder binder;
  private final ReadSettings settings;
  private final FieldMatcher matcher;
  private final Conversions conversions;
  private final List<FieldView> fields = new ArrayList<>();

  FileProjection(InlayFile file, StructType wanted, ReadSettings settings) throws InlayException {
    this.place = new Place(file.toString());
    this.binder = new FieldBinder(file);
    this.settings = settings;
    this.matcher = new FieldMatcher(place, settings, file.schema().messageType(), wanted);
    this.conversions = new Conversions(new Calendars(file, settings));
    List<Shape> stored = Shape.of(file.schema().messageType());
    Map<StructField, Shape> matches = matcher.match(wanted, stored);
    for (StructField field : wanted.fields()) {
      Shape shape = matches.get(field);
      if (field.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME())) {
        fields.add(FieldView.ROW_NUMBERS);
      } else if (shape == null) {
        fields.add(absent(field));
      } else {
        Binding binding = bind(shape, field.dataType(), QuotingUtils.quoteIfNeeded(field.name()));
        fields.add(binder.column(binding, field.dataType()));
      }
    }
  }

  FieldBinder binder() {
    return binder;
  }

  List<FieldView> fields() {
    return fields;
  }

  /** Shows one stored value of a leaf, such as its minimum. */
  ColumnVector view(BoundLeaf leaf, dev.inlay.pages.ColumnVector value) {
    var view = Objects.requireNonNull(conversions.view(leaf.column().leafType(), leaf.type()));
    Shape shape = Shape.of(new MessageType("value", leaf.column().primitiveType())).get(0);
    return view.apply(new Assembled(shape, 1, 0, null, new int[0], value, List.of()));
  }

  /** A column that was added after the file was written has the default that it was added with. */
  private FieldView absent(StructField field) {
    Object value = ResolveDefaultColumns.existenceDefaultValues(new StructType().add(field))[0];
    if (value == null) {
      return new Constant(field.dataType(), null).atTop();
    }
    ColumnVector values =
        ComputedValues.objects(field.dataType(), settings.batchRows(), row -> value);
    return batch -> values;
  }

  Binding bind(Shape shape, DataType type, String name) throws InlayException {
    Binding newer = NewerTypes.bind(this, shape, type, name);
    if (newer != null) {
      return newer;
    } else if (type instanceof UserDefinedType<?> custom) {
      return bind(shape, custom.sqlType(), name);
    } else if (type instanceof NullType) {
      return nulls(shape, type);
    } else if (shape.kind() == Kind.LEAF) {
      return bindLeaf(shape, type, name);
    } else if (shape.kind() == Kind.STRUCT && type instanceof StructType struct) {
      return bindStruct(shape, struct, name);
    } else if (shape.kind() == Kind.LIST && type instanceof ArrayType array) {
      return binder.list(shape, type, bind(shape.element(), array.elementType(), name + "[]"));
    } else if (shape.kind() == Kind.MAP && type instanceof MapType map) {
      List<Shape> pair = shape.element().children();
      Binding key = bind(pair.get(0), map.keyType(), name + "[key]");
      return binder.map(shape, type, key, bind(pair.get(1), map.valueType(), name + "[value]"));
    }
    throw mismatch(name, shape, type);
  }

  private InlayException mismatch(String name, Shape stored, DataType wanted) {
    return new InlayException(
        place,
        "column %s cannot be read as %s: the file has %s"
            .formatted(name, wanted.catalogString(), stored.source()));
  }

  private Binding bindLeaf(Shape shape, DataType type, String name) {
    Function<Assembled, ColumnVector> view = conversions.view(shape.leafType(), type);
    if (view == null) {
      return binder.firstLeaf(shape, refusal(shape, type, name));
    }
    binder.allowFilters(name, shape, type);
    return binder.firstLeaf(shape, view);
  }

  /** Fails as Spark does, once there is a row, unless Spark would take its own error for damage. */
  private Function<Assembled, ColumnVector> refusal(Shape shape, DataType type, String name) {
    InlayException cause = mismatch(name, shape, type);
    String stored = shape.source().asPrimitiveType().getPrimitiveTypeName().name();
    Throwable failure =
        settings.ignoreCorruptFiles()
            ? new SparkException(cause.getMessage(), cause)
            : new SchemaColumnConvertNotSupportedException(
                    "[" + name + "]", stored, type.catalogString())
                .initCause(cause);
    return leaf -> {
      Platform.throwException(failure);
      throw new AssertionError(failure);
    };
  }

  private Binding bindStruct(Shape shape, StructType type, String name) throws InlayException {
    Map<StructField, Shape> matches = matcher.match(type, shape.children());
    if (matches.isEmpty() && settings.nullStructIfFieldsMissing()) {
      return nulls(shape, type);
    }
    List<Member> members = new ArrayList<>();
    for (StructField field : type.fields()) {
      Shape stored = matches.get(field);
      String path = name + "." + QuotingUtils.quoteIfNeeded(field.name());
      members.add(
          stored == null
              ? new Constant(field.dataType(), null)
              : bind(stored, field.dataType(), path));
    }
    return binder.struct(shape, type, members);
  }

  private Binding nulls(Shape shape, DataType type) {
    return binder.firstLeaf(shape, field -> new ConstantVector(type, field.length(), null));
  }
}
