package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.federation.internal.algebra.SourceTable.Traits;
import java.util.List;
import java.util.Set;

/** MariaDB's column types as DuckDB's. What has no exact match is read as its text. */
final class MariaColumns {
  static final String QUERY =
      """
      SELECT column_name, data_type, column_type LIKE '%%unsigned%%', numeric_precision,
        numeric_scale, character_maximum_length, character_set_name, column_key
      FROM information_schema.columns
      WHERE table_schema = %1$s AND table_name = %2$s
        AND CAST(table_schema AS BINARY) = %1$s AND CAST(table_name AS BINARY) = %2$s
      ORDER BY ordinal_position
      """;

  /** Four bytes for each of these fit the 1,024 that the server sorts by. */
  private static final int BRIEF_CHARACTERS = 255;

  private static final Set<String> WITH_ASCII = Set.of("ascii", "latin1", "utf8mb3", "utf8mb4");

  private static final String STORED = "#";
  private static final String TEXT = "CAST(CAST(# AS CHAR CHARACTER SET utf8mb4) AS BINARY)";

  /**
   * A view may group by its collation, so a test of the bytes must not be moved into it. The server
   * moves nothing that calls RAND.
   */
  private static final String TEXT_OF_VIEW = "IF(RAND() < 2, " + TEXT + ", NULL)";

  /** Overflows, with the mark in the message. */
  private static final String FAILURE = "9223372036854775807 + LENGTH(CONCAT(%s, #))";

  /** All zeros stand for no date. A zero for the month or day alone is unfit, as is 31 February. */
  private static final String DATE =
      "IF(CASE WHEN DAYOFMONTH(#) BETWEEN 1 AND DAYOFMONTH(LAST_DAY(#)) THEN 1"
          + " WHEN # + 0 <> 0 THEN %s END, #, NULL)";

  /** The stored seconds do not depend on the session's time zone. */
  private static final String UTC =
      "(TIMESTAMP'1970-01-01 00:00:00.000000' + INTERVAL NULLIF(UNIX_TIMESTAMP(#), 0) SECOND)";

  private final List<String> row;
  private final boolean ofView;
  private final WideDecimals wide;
  private final UnfitValue unfit;

  MariaColumns(List<String> row, boolean ofView, WideDecimals wide) {
    this.row = row;
    this.ofView = ofView;
    this.wide = wide;
    this.unfit = new UnfitValue(wide.source(), row.get(0));
  }

  Field field() {
    return switch (row.get(1)) {
      case "tinyint" -> integer(Kind.TINYINT, Kind.UTINYINT);
      case "smallint" -> integer(Kind.SMALLINT, Kind.USMALLINT);
      case "mediumint", "int" -> integer(Kind.INTEGER, Kind.UINTEGER);
      case "bigint" -> integer(Kind.BIGINT, Kind.UBIGINT);
      case "year" -> read(Kind.SMALLINT.type(), "CAST(# AS SIGNED)", false);
      case "bit" -> read(Kind.UBIGINT.type(), "CAST(# AS UNSIGNED)", false);
      case "decimal" -> decimal((int) number(3), (int) number(4));
      case "float" -> read(Kind.FLOAT.type(), "CAST(# AS DOUBLE)", false);
      case "double" -> read(Kind.DOUBLE.type(), "CAST(# AS DOUBLE)", false);
      case "date" -> date(Kind.DATE);
      case "datetime" -> date(Kind.TIMESTAMP);
      case "timestamp" -> read(Kind.TIMESTAMPTZ.type(), UTC, true);
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
          read(Kind.BLOB.type(), "CAST(# AS BINARY)", false);
      case "geometry",
          "point",
          "linestring",
          "polygon",
          "multipoint",
          "multilinestring",
          "multipolygon",
          "geometrycollection" ->
          read(Kind.BLOB.type(), "ST_AsBinary(#)", false);
      case "char", "varchar" -> text(WITH_ASCII.contains(row.get(6)));
      default -> text(false);
    };
  }

  private long number(int index) {
    return row.get(index).isEmpty() ? Long.MAX_VALUE : Long.parseLong(row.get(index));
  }

  private Field decimal(int digits, int scale) {
    // A view's quotient has more decimals than its type says, until it is stored or sent.
    String value = ofView && scale > 0 ? "ROUND(#, " + scale + ")" : STORED;
    if (digits <= DuckType.MOST_DIGITS) {
      return read(DuckType.decimal(digits, scale), value, false);
    }
    DuckType type = wide.type(scale);
    if (type == null) {
      return text(false);
    }
    String fitted =
        ("CASE WHEN %1$s = CAST(%1$s AS %2$s) THEN CAST(%1$s AS %2$s)"
                + " WHEN # IS NOT NULL THEN %3$s END")
            .formatted(value, type, FAILURE.formatted(unfit.tooWideFor(type)));
    return read(type, fitted, false);
  }

  private Field date(Kind kind) {
    return read(kind.type(), DATE.formatted(FAILURE.formatted(unfit.noDate())), true);
  }

  private Field text(boolean searchable) {
    return read(Kind.VARCHAR.type(), ofView ? TEXT_OF_VIEW : TEXT, searchable);
  }

  private Field integer(Kind signed, Kind unsigned) {
    return read((row.get(2).equals("1") ? unsigned : signed).type(), STORED, false);
  }

  private Field read(DuckType type, String reading, boolean searchable) {
    var traits = new Traits(!row.get(7).isEmpty(), searchable, number(5) <= BRIEF_CHARACTERS);
    return new Field(row.get(0), type, column -> reading.replace(STORED, column), traits);
  }
}
