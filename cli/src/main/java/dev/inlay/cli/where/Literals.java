package dev.inlay.cli.where;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.cli.values.LeafTypes;
import dev.inlay.cli.values.Times;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import dev.inlay.parquet.Column;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;

/** Reads a literal as its column's type, and places it among that column's values. */
final class Literals {
  private final Column column;
  private final Literal literal;
  private final ValueOrder order;

  private Literals(Column column, Literal literal) {
    this.column = column;
    this.literal = literal;
    this.order = order(column);
  }

  static Split split(Column column, Literal literal) {
    return new Literals(column, literal).split();
  }

  /** The order of the sets for a column. INT96 values compare as their count of nanoseconds. */
  static ValueOrder order(Column column) {
    ValueOrder order =
        column.type().physical() == PhysicalType.INT96 ? ValueOrder.DECIMAL : column.order();
    if (order == null) {
      throw new IllegalArgumentException(
          "the type of column " + column + " has no order; it takes only IS NULL and IS NOT NULL");
    }
    return order;
  }

  private Split split() {
    LogicalTypeAnnotation logical = column.primitiveType().getLogicalTypeAnnotation();
    if (column.type().physical() == PhysicalType.BOOLEAN) {
      return Split.at(order, new byte[] {bool()});
    } else if (column.type().physical() == PhysicalType.INT96) {
      // INT96 does not say whether it is UTC, which it is when Spark or Hive wrote it.
      return timestamp(ChronoUnit.NANOS, true);
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return timestamp(ChronoUnit.DAYS, false);
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return timestamp(Times.unit(timestamp.getUnit()), timestamp.isAdjustedToUTC());
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return time(Times.unit(time.getUnit()), time.isAdjustedToUTC());
    } else if (order == ValueOrder.BYTES) {
      return Split.at(order, logical instanceof UUIDLogicalTypeAnnotation ? uuid() : bytes());
    }
    try {
      if (order == ValueOrder.FLOAT) {
        return FloatSplits.of(literal.text().strip(), column.type().width());
      }
      int scale = logical instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getScale() : 0;
      return integers().at(new BigDecimal(literal.text().strip()), BigDecimal.valueOf(1, scale));
    } catch (NumberFormatException notANumber) {
      throw refusal("write a number, such as 42 or 0.05");
    } catch (ArithmeticException outOfRange) {
      throw refusal("it is out of range");
    }
  }

  private IntegerSplits integers() {
    return new IntegerSplits(order, column.type().width());
  }

  private byte bool() {
    return switch (literal.text().toLowerCase(Locale.ROOT)) {
      case "true" -> 1;
      case "false" -> 0;
      default -> throw refusal("write TRUE or FALSE");
    };
  }

  private Split timestamp(ChronoUnit unit, boolean utc) {
    if (unit != ChronoUnit.NANOS && literal.text().matches("(?i)-?infinity")) {
      long largest = unit == ChronoUnit.DAYS ? Integer.MAX_VALUE : Long.MAX_VALUE;
      long count = literal.text().startsWith("-") ? -largest : largest;
      return integers().at(BigDecimal.valueOf(count), BigDecimal.ONE);
    }
    try {
      return ticks(TimeLiterals.timestamp(literal.text().strip()), unit, utc);
    } catch (DateTimeException malformed) {
      throw refusal("write a valid date, such as '1994-01-31' or '1994-01-31 23:59:30.5'");
    }
  }

  private Split time(ChronoUnit unit, boolean utc) {
    try {
      return ticks(TimeLiterals.time(literal.text().strip()), unit, utc);
    } catch (DateTimeException malformed) {
      throw refusal("write a time, such as '23:59:30.5'");
    }
  }

  private Split ticks(TimeLiterals.Moment moment, ChronoUnit unit, boolean utc) {
    if (moment.hasOffset() && !utc) {
      throw refusal("the column has no time zone, so leave out the offset");
    }
    return integers()
        .at(new BigDecimal(moment.nanos()), BigDecimal.valueOf(unit.getDuration().toNanos()));
  }

  private byte[] uuid() {
    if (!literal.text().matches("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}")) {
      throw refusal("write 32 hexadecimal digits in quotes");
    }
    return HexFormat.of().parseHex(literal.text().replace("-", ""));
  }

  /** Text is UTF-8; binary takes the {@code \xHH} escapes that it is printed with. */
  private byte[] bytes() {
    if (!literal.quoted()) {
      throw refusal("put it in single quotes");
    }
    if (LeafTypes.isText(column.primitiveType())) {
      return literal.text().getBytes(UTF_8);
    }
    String[] pieces = literal.text().split("\\\\x(?=\\p{XDigit}{2})", -1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(pieces[0].getBytes(UTF_8));
    for (int i = 1; i < pieces.length; i++) {
      bytes.write(HexFormat.fromHexDigits(pieces[i], 0, 2));
      bytes.writeBytes(pieces[i].substring(2).getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private IllegalArgumentException refusal(String advice) {
    return new IllegalArgumentException(
        "%s does not suit column %s of type %s: %s"
            .formatted(literal, column, LeafTypes.name(column.primitiveType()), advice));
  }
}
