package dev.inlay.federation.internal.algebra;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A type of DuckDB, whose rules give every query its meaning.
 *
 * @param digits how many the widest value of an exact number has, and otherwise 0
 */
public record DuckType(Kind kind, int digits, int scale) {
  /** Each is named as in DuckDB's SQL. */
  public enum Kind {
    BOOLEAN(0),
    TINYINT(3),
    SMALLINT(5),
    INTEGER(10),
    BIGINT(19),
    HUGEINT(39),
    UTINYINT(3),
    USMALLINT(5),
    UINTEGER(10),
    UBIGINT(20),
    DECIMAL(0),
    FLOAT(0),
    DOUBLE(0),
    VARCHAR(0),
    BLOB(0),
    DATE(0),
    TIME(0),
    TIMESTAMP(0),
    TIMESTAMPTZ(0),
    UUID(0),
    TIMESTAMP_NS(0),
    INTERVAL(0),
    /** Such as a list. Plans pass these values on within the lake, and never make one. */
    OTHER(0);

    private final int digits;

    Kind(int digits) {
      this.digits = digits;
    }

    public DuckType type() {
      return new DuckType(this, digits, 0);
    }
  }

  public static final int MOST_DIGITS = 38;

  private static final Map<DuckType, RelDataType> FOR_CALCITE = new ConcurrentHashMap<>();

  public static DuckType decimal(int digits, int scale) {
    return new DuckType(Kind.DECIMAL, digits, scale);
  }

  public static DuckType of(RexNode expression) {
    return of(expression.getType());
  }

  public static DuckType of(RelNode node, int column) {
    return of(node.getRowType().getFieldList().get(column).getType());
  }

  /** Calcite itself adds only truth values, and an integer where a row has no other column. */
  public static DuckType of(RelDataType type) {
    if (type instanceof Opaque opaque) {
      return opaque.type;
    }
    return (type.getSqlTypeName() == SqlTypeName.BOOLEAN ? Kind.BOOLEAN : Kind.INTEGER).type();
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  /** Whether this is an integer or a decimal. */
  public boolean isExact() {
    return digits > 0;
  }

  public boolean isInteger() {
    return isExact() && kind != Kind.DECIMAL;
  }

  public boolean isUnsigned() {
    return kind.compareTo(Kind.UTINYINT) >= 0 && kind.compareTo(Kind.UBIGINT) <= 0;
  }

  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  /** Whether its values are strings of any length. */
  public boolean isString() {
    return kind == Kind.VARCHAR || kind == Kind.BLOB;
  }

  /** Whether servers have a type for it. */
  public boolean isPortable() {
    return kind.compareTo(Kind.UUID) <= 0;
  }

  /** Whether both are exact numbers, and the other holds every value of this. */
  public boolean widensTo(DuckType other) {
    if (!isExact() || !other.isExact()) {
      return false;
    } else if (other.isInteger()) {
      return scale == 0 && digits < other.digits && (isUnsigned() || !other.isUnsigned());
    }
    return scale <= other.scale && digits - scale <= other.digits - other.scale;
  }

  public RelDataType forCalcite() {
    return FOR_CALCITE.computeIfAbsent(
        this, type -> kind == Kind.BOOLEAN ? Algebra.nullableBoolean() : new Opaque(type));
  }

  @Override
  public String toString() {
    return kind == Kind.DECIMAL ? "DECIMAL(" + digits + "," + scale + ")" : kind.name();
  }

  /** Calcite knows nothing of such a type, so it never casts, pads or computes a value. */
  private static final class Opaque extends RelDataTypeImpl {
    private final DuckType type;

    Opaque(DuckType type) {
      this.type = type;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append("DUCKDB ").append(type);
    }

    @Override
    public boolean isNullable() {
      return true;
    }

    @Override
    public SqlTypeName getSqlTypeName() {
      return SqlTypeName.OTHER;
    }
  }
}
