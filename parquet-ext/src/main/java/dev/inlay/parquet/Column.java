package dev.inlay.parquet;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeographyLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeometryLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** One leaf of a {@link Schema}. */
public final class Column {
  private final int index;
  private final List<String> path;
  private final ColumnDescriptor descriptor;
  private final ColumnType type;
  private final @Nullable ValueOrder order;

  Column(int index, ColumnDescriptor descriptor, boolean knownLogicalType) {
    this.index = index;
    this.path = List.of(descriptor.getPath());
    this.descriptor = descriptor;
    this.type = typeOf(descriptor);
    this.order = knownLogicalType ? orderOf(descriptor.getPrimitiveType()) : null;
  }

  private static ColumnType typeOf(ColumnDescriptor descriptor) {
    int repetition = descriptor.getMaxRepetitionLevel();
    int definition = descriptor.getMaxDefinitionLevel();
    PrimitiveType primitive = descriptor.getPrimitiveType();
    return switch (primitive.getPrimitiveTypeName()) {
      case FIXED_LEN_BYTE_ARRAY ->
          ColumnType.fixed(primitive.getTypeLength(), repetition, definition);
      case BINARY -> ColumnType.of(PhysicalType.BYTE_ARRAY, repetition, definition);
      default ->
          ColumnType.of(
              PhysicalType.valueOf(primitive.getPrimitiveTypeName().name()),
              repetition,
              definition);
    };
  }

  private static @Nullable ValueOrder orderOf(PrimitiveType primitive) {
    LogicalTypeAnnotation logical = primitive.getLogicalTypeAnnotation();
    if (logical instanceof IntervalLogicalTypeAnnotation
        || logical instanceof GeometryLogicalTypeAnnotation
        || logical instanceof GeographyLogicalTypeAnnotation) {
      return null;
    }
    return switch (primitive.getPrimitiveTypeName()) {
      case BOOLEAN -> ValueOrder.UNSIGNED;
      case INT32, INT64 ->
          logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()
              ? ValueOrder.UNSIGNED
              : ValueOrder.SIGNED;
      case FLOAT, DOUBLE -> ValueOrder.FLOAT;
      case INT96 -> null;
      case BINARY, FIXED_LEN_BYTE_ARRAY -> {
        if (logical instanceof Float16LogicalTypeAnnotation) {
          yield ValueOrder.FLOAT;
        }
        yield logical instanceof DecimalLogicalTypeAnnotation
            ? ValueOrder.DECIMAL
            : ValueOrder.BYTES;
      }
    };
  }

  /** This leaf's position in {@link Schema#columns}, and its chunk's in a row group. */
  public int index() {
    return index;
  }

  /** The field names from the root to this leaf. */
  public List<String> path() {
    return path;
  }

  /** The path joined by dots. A field name with a dot, comma or quote in it is in double quotes. */
  public String name() {
    return ColumnNames.display(path);
  }

  public ColumnType type() {
    return type;
  }

  public ColumnDescriptor descriptor() {
    return descriptor;
  }

  public PrimitiveType primitiveType() {
    return descriptor.getPrimitiveType();
  }

  /** How values sort, or null for INT96, intervals, geometry and unknown logical types. */
  public @Nullable ValueOrder order() {
    return order;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column
        && index == column.index
        && path.equals(column.path)
        && type.equals(column.type);
  }

  @Override
  public int hashCode() {
    return 31 * index + path.hashCode();
  }

  @Override
  public String toString() {
    return name();
  }
}
