package dev.inlay.cli.values;

import java.util.Locale;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Facts about Parquet's leaf types. */
public final class LeafTypes {
  private LeafTypes() {}

  public static boolean isText(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation
        || logical instanceof JsonLogicalTypeAnnotation;
  }

  public static boolean isUnsigned(PrimitiveType type) {
    return type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
        && !integer.isSigned();
  }

  /** A short name for people, such as {@code decimal(15,2)} or {@code timestamp(micros,utc)}. */
  public static String name(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    String name;
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      name = (integer.isSigned() ? "int" : "uint") + integer.getBitWidth();
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      name = "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      name = "timestamp(" + timestamp.getUnit() + (timestamp.isAdjustedToUTC() ? ",utc)" : ")");
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      name = "time(" + time.getUnit() + (time.isAdjustedToUTC() ? ",utc)" : ")");
    } else if (logical != null) {
      name = logical.toString();
    } else {
      name =
          switch (type.getPrimitiveTypeName()) {
            case FIXED_LEN_BYTE_ARRAY -> "binary(" + type.getTypeLength() + ")";
            case INT96 -> "timestamp(int96)";
            default -> type.getPrimitiveTypeName().name();
          };
    }
    return name.toLowerCase(Locale.ROOT);
  }

  /** The value of an IEEE 754 half-precision number. */
  public static float float16(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    float magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }
}
