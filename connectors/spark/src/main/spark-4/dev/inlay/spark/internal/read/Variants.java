package dev.inlay.spark.internal.read;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.types.LeafType;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.execution.datasources.parquet.FieldToExtract;
import org.apache.spark.sql.execution.datasources.parquet.SparkShreddingUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.types.variant.VariantSchema;
import org.jspecify.annotations.Nullable;

/** Reads a VARIANT's group. Spark puts shredded values together again. */
final class Variants {
  private static final StructType WHOLE =
      new StructType().add("value", DataTypes.BinaryType).add("metadata", DataTypes.BinaryType);

  private final DataType wanted;
  private final StructType storedType;
  private final VariantSchema schema;
  private final FieldToExtract @Nullable [] extracted;

  Variants(Shape group, DataType wanted) throws InlayException {
    List<String> names = group.children().stream().map(Shape::name).sorted().toList();
    if (!names.contains("metadata")) {
      throw new InlayException(group.place(), "a variant needs a field named metadata");
    }
    this.wanted = wanted;
    storedType = names.equals(List.of("metadata", "value")) ? WHOLE : (StructType) typeOf(group);
    schema = SparkShreddingUtils.buildVariantSchema(storedType);
    extracted = SparkShreddingUtils.getFieldsToExtract(wanted, schema);
  }

  /** Where a query takes paths out of a variant, Spark asks for a struct of those instead. */
  static boolean includes(DataType type) {
    return type instanceof VariantType || VariantMetadata.isVariantStruct(type);
  }

  /** The struct to read the group as. */
  StructType storedType() {
    return storedType;
  }

  ColumnVector view(Assembled group, ColumnVector struct) {
    if (extracted == null && storedType.equals(WHOLE)) {
      return new NestedVector(wanted, group, struct.getChild(0), struct.getChild(1));
    }
    return ComputedValues.objects(
        wanted, group.length(), row -> group.isNull(row) ? null : assemble(struct.getStruct(row)));
  }

  private Object assemble(InternalRow stored) {
    return extracted == null
        ? SparkShreddingUtils.assembleVariant(stored, schema)
        : SparkShreddingUtils.assembleVariantStruct(stored, schema, extracted);
  }

  private static DataType typeOf(Shape shape) throws InlayException {
    if (shape.kind() == Shape.Kind.LEAF) {
      return scalarType(shape);
    } else if (shape.kind() == Shape.Kind.LIST) {
      return DataTypes.createArrayType(typeOf(shape.element()));
    }
    var struct = new StructType();
    for (Shape field : shape.children()) {
      struct = struct.add(field.name(), typeOf(field));
    }
    return struct;
  }

  private static DataType scalarType(Shape leaf) throws InlayException {
    LeafType stored = leaf.leafType();
    return switch (stored.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case SIGNED -> stored.width() == Long.BYTES ? DataTypes.LongType : DataTypes.IntegerType;
      case FLOAT -> stored.width() == Double.BYTES ? DataTypes.DoubleType : DataTypes.FloatType;
      case DECIMAL -> DataTypes.createDecimalType(stored.precision(), stored.scale());
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> stored.isUtc() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
      case INT96 -> DataTypes.TimestampType;
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      default -> throw new InlayException(leaf.place(), "Spark reads no variant of " + stored);
    };
  }
}
