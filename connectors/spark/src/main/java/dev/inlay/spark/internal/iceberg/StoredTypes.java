package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.types.LeafKind;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.spark.internal.read.Conversions;
import java.util.function.Function;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Which Parquet types hold which Iceberg types. Spark's own source would accept more. */
final class StoredTypes {
  private static final int UUID_BYTES = 16;

  private StoredTypes() {}

  static Function<Assembled, ColumnVector> view(Shape stored, Type wanted, DataType shown)
      throws LeftToIceberg {
    Function<Assembled, ColumnVector> view = null;
    if (stored.kind() == Shape.Kind.LEAF && holds(stored.leafType(), wanted)) {
      view =
          wanted.typeId() == Type.TypeID.UUID
              ? Conversions::uuidText
              : Conversions.GREGORIAN.view(stored.leafType(), shown);
    }
    if (view == null) {
      throw new LeftToIceberg(stored.source() + " read as " + wanted);
    }
    return view;
  }

  private static boolean holds(LeafType stored, Type wanted) {
    LeafKind kind = stored.kind();
    return switch (wanted.typeId()) {
      case BOOLEAN -> kind == LeafKind.BOOLEAN;
      case INTEGER, LONG -> kind == LeafKind.SIGNED;
      case FLOAT, DOUBLE -> kind == LeafKind.FLOAT;
      case DECIMAL ->
          kind == LeafKind.DECIMAL && stored.scale() == ((Types.DecimalType) wanted).scale();
      case DATE -> kind == LeafKind.DATE;
      case TIMESTAMP -> kind == LeafKind.TIMESTAMP || kind == LeafKind.INT96;
      case STRING ->
          kind == LeafKind.STRING
              || kind == LeafKind.ENUM
              || kind == LeafKind.JSON
              || (kind == LeafKind.BINARY && stored.width() == 0);
      case BINARY, FIXED -> kind == LeafKind.BINARY;
      case UUID ->
          (kind == LeafKind.UUID || kind == LeafKind.BINARY) && stored.width() == UUID_BYTES;
      default -> false;
    };
  }
}
